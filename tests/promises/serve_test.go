package promises

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/understudy-games/understudy/internal/rig"
	"github.com/understudy-games/understudy/internal/rig/local"
	pb "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
)

// command runs understudy to its end, and checks its exit code and some of its words.
func command(t *testing.T, code int, words string, args ...string) {
	t.Helper()
	if p := rig.Command(t, nil, args...); p.Wait() != code || !strings.Contains(p.Log(), words) {
		t.Errorf("%v must end with %d and %q, but ended with %d:\n%s", args, code, words, p.Wait(), p.Log())
	}
}

func serveFolder(t *testing.T, folder string) *rig.Server {
	s := rig.Serve(t, nil, "serve", "--data", folder)
	s.AwaitReady()
	return s
}

func TestServeIsBackedUpAndRestoredWhileItRuns(t *testing.T) {
	t.Parallel()
	data, backup := t.TempDir(), filepath.Join(t.TempDir(), "it's #1?.backup")
	s := serveFolder(t, data)
	d := startDuel(t, s, patient)
	d.play(2)
	kept := moves(d.ann, d.id)
	s.Kill()
	s.Start()
	command(t, 0, "Wrote", "backup", "--data", data, "--out", backup)
	for _, path := range append(rig.Must(filepath.Glob(filepath.Join(data, "*")))(t), backup) {
		if mode := rig.Must(os.Stat(path))(t).Mode(); mode&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, mode)
		}
	}
	d.play(1)
	later, seen := startDuel(t, s, patient), d.ann.Get(d.id)

	whole, cut := rig.Must(os.ReadFile(backup))(t), filepath.Join(t.TempDir(), "cut")
	rig.Must(0, os.WriteFile(cut, whole[:len(whole)-5000], 0o600))(t)
	command(t, 1, "is taken", "backup", "--data", data, "--out", backup)
	command(t, 1, "add --replace", "restore", backup, "--data", data)
	command(t, 1, "cannot restore", "restore", cut, "--data", data, "--replace")
	command(t, 1, "not a whole file from the backup command", "restore", filepath.Join(data, "token-secret"), "--data", data, "--replace")
	same(t, "the moves after the refusals", len(moves(d.ann, d.id)), len(kept)+2)

	command(t, 0, "Restored", "restore", backup, "--data", data, "--replace")
	same(t, "the moves", moves(d.ann, d.id), kept)
	same(t, "the process lives on", s.Running(), true)
	rig.Refused(t, rig.Err(d.ann.Matches.GetMatch(t.Context(), &pb.GetMatchRequest{MatchId: later.id})), codes.NotFound, "NO_SUCH_MATCH", "")
	resumed := d.ann.Resume(&pb.WatchMatchRequest{MatchId: d.id, AfterSequence: seen.GetSequence(), AfterCommit: seen.GetCommit()})
	same(t, "the reset of a client that saw more", resumed.Messages()[0].GetRestarted(), true)
	d.play(1)
	same(t, "the exit code", s.Stop(), 0)

	elsewhere := filepath.Join(t.TempDir(), "new")
	command(t, 0, "Restored", "restore", backup, "--data", elsewhere)
	same(t, "the moves on another machine, with the old token", moves(d.ann.On(serveFolder(t, elsewhere)), d.id), kept)
}

// firstVersion gives a database the tables of the first migration, and a player.
func firstVersion(t *testing.T, db *local.Database) *local.Database {
	schema := rig.Must(os.ReadFile("../../services/match/internal/sqlstore/migrations/00001_players_and_matches.sql"))(t)
	id := "INTEGER PRIMARY KEY AUTOINCREMENT"
	if db.Process != nil {
		id = "SERIAL PRIMARY KEY"
	}
	rig.Must(db.DB.ExecContext(t.Context(), string(schema)+`
		CREATE TABLE goose_db_version (id `+id+`, version_id BIGINT, is_applied BOOLEAN, tstamp TIMESTAMP DEFAULT CURRENT_TIMESTAMP);
		INSERT INTO goose_db_version (version_id, is_applied) VALUES (0, TRUE), (1, TRUE);
		INSERT INTO players (id, name, created) VALUES ('ann', 'Ann', 1)`))(t)
	return db
}

func TestARefusedRestoreChangesNothing(t *testing.T) {
	t.Parallel()
	backup := filepath.Join(t.TempDir(), "backup")
	command(t, 0, "Wrote", "backup", "--database", firstVersion(t, local.SQLite(t)).URL, "--out", backup)

	old := firstVersion(t, local.NewDatabase(t))
	const version = `SELECT MAX(version_id) FROM goose_db_version`
	command(t, 1, "add --replace", "restore", backup, "--database", old.URL)
	same(t, "the version after a refusal", old.Number(t, version), 1)
	command(t, 0, "Restored", "restore", backup, "--database", old.URL, "--replace")
	same(t, "a restore upgrades the tables", old.Number(t, version) > 1, true)
	rig.Must(old.DB.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`))(t)
	command(t, 1, "a newer version", "restore", backup, "--database", old.URL, "--replace")

	file := strings.TrimPrefix(firstVersion(t, local.SQLite(t)).URL, "sqlite:")
	before := rig.Must(os.ReadFile(file))(t)
	command(t, 1, "add --replace", "restore", backup, "--database", "sqlite:"+file)
	same(t, "a file is as it was", bytes.Equal(rig.Must(os.ReadFile(file))(t), before), true)

	redis, parent := local.NewRedis(t), t.TempDir()
	rig.Must(redis.Client.HSet(t.Context(), "understudy:{aa}:match:live", "state", "").Result())(t)
	command(t, 1, "add --replace", "restore", backup, "--data", filepath.Join(parent, "new"), "--redis", redis.URL())
	same(t, "the folders that a refusal makes", len(rig.Must(os.ReadDir(parent))(t)), 0)
}

func TestABackupOfAnotherVersion(t *testing.T) {
	t.Parallel()
	first, backup := firstVersion(t, local.SQLite(t)), filepath.Join(t.TempDir(), "backup")
	rig.Must(first.DB.ExecContext(t.Context(), `INSERT INTO reviews VALUES ('an empty one', x'')`))(t)
	command(t, 0, "lacks the token secret", "backup", "--database", first.URL, "--out", backup)
	now := local.NewDatabase(t)
	command(t, 0, "Restored 2 rows", "restore", backup, "--database", now.URL)
	same(t, "the players", now.Number(t, `SELECT COUNT(*) FROM players WHERE name = 'Ann' AND deleted IS NULL`), 1)

	file := rig.Must(sql.Open("sqlite", backup))(t)
	defer file.Close()
	rig.Must(file.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`))(t)
	command(t, 1, "a newer version", "restore", backup, "--database", now.URL, "--replace")
}

func TestServeRefusesWhatCannotWork(t *testing.T) {
	t.Parallel()
	command(t, 2, "--data", "serve")
	serve := func(flags ...string) []string {
		return append([]string{"serve", "--data", "data", "--http", "0", "--grpc", "0", "--acme-directory", "https://" + local.Address(t)}, flags...)
	}
	command(t, 2, "unknown flag --workbench", serve("--workbench", "0")...)
	command(t, 2, "either --domain", serve("--domain", "example.test", "--tls-cert", "file")...)
	command(t, 1, "no port or wildcard", serve("--domain", "*.example.test")...)
	command(t, 1, "the folder of a server", "backup", "--data", "nowhere", "--out", "file")
}
