package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"
)

// backupFormat is the version of a backup: an SQLite database with the tables as they
// were, goose's record of their version, and one row in backup_label.
const backupFormat = 1

var errNewer = errors.New("a newer version of understudy has written it; use that version")

func schemaVersion(ctx context.Context, q querier) (int64, error) {
	versions, err := scan(ctx, q, column[int64], `SELECT MAX(version_id) FROM goose_db_version`)
	if err != nil {
		return 0, err
	}
	return versions[0], nil
}

func newestSchema() int64 {
	files, _ := migrations.ReadDir("migrations") // They are embedded, and goose has read their names.
	version, _ := goose.NumericComponent(files[len(files)-1].Name())
	return version
}

// WriteBackup fills an empty file with a database as it is at one moment, while others
// go on writing to it.
func WriteBackup(ctx context.Context, address, path, tokenSecret string) error {
	from, err := connect(address, false)
	if err != nil {
		return err
	}
	defer from.Close()
	if _, err := schemaVersion(ctx, from.db); err != nil {
		return fmt.Errorf("cannot read a database of Understudy's: %w", err)
	}
	if !from.postgres {
		if _, err := from.db.ExecContext(ctx, `VACUUM INTO $1`, path); err != nil {
			return err
		}
	}
	to, err := openFile(path, "")
	if err != nil {
		return err
	}
	defer to.Close()
	if from.postgres {
		if err := to.fillFromPostgres(ctx, from.db); err != nil {
			return err
		}
	}
	if _, err := to.db.ExecContext(ctx, `CREATE TABLE backup_label (format INTEGER NOT NULL, taken BIGINT NOT NULL, token_secret TEXT NOT NULL)`); err != nil {
		return err
	}
	_, err = to.db.ExecContext(ctx, `INSERT INTO backup_label VALUES ($1, $2, $3)`, backupFormat, time.Now().UnixMilli(), tokenSecret)
	return err
}

// openFile opens an SQLite database that stays one file, with no write-ahead log.
func openFile(path, options string) (*Store, error) {
	db, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()+options)
	if err != nil {
		return nil, err
	}
	return pooled(db, 2, false), nil
}

func (s *Store) fillFromPostgres(ctx context.Context, from *sql.DB) error {
	moment, err := from.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return err
	}
	defer moment.Rollback() //nolint:errcheck // It has written nothing.
	version, err := schemaVersion(ctx, moment)
	if err != nil {
		return err
	}
	if version > newestSchema() {
		return fmt.Errorf("cannot read the database: %w", errNewer)
	}
	migrator, err := s.migrator()
	if err != nil {
		return err
	}
	if _, err := migrator.UpTo(ctx, version); err != nil {
		return err
	}
	tables, err := tablesOf(ctx, s.db)
	if err == nil {
		_, err = s.replaceRows(ctx, tables, moment)
	}
	return err
}

// A Backup is a sound file from [WriteBackup], with its tables at this version's schema.
type Backup struct {
	Taken       time.Time
	TokenSecret string

	file   *Store
	tables []table
	// migrated is the temporary copy of an older backup.
	migrated string
}

// OpenBackup reads all of a backup to check it, and never changes it.
func OpenBackup(ctx context.Context, path string) (*Backup, error) {
	file, err := openFile(path, "?mode=ro&immutable=1")
	if err != nil {
		return nil, err
	}
	b := &Backup{file: file}
	if err := b.load(ctx); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func (b *Backup) load(ctx context.Context) error {
	var format, taken int64
	if err := b.file.db.QueryRowContext(ctx, `SELECT format, taken, token_secret FROM backup_label`).Scan(&format, &taken, &b.TokenSecret); err != nil {
		return fmt.Errorf("it is not a whole file from the backup command: %w", err)
	}
	b.Taken = time.UnixMilli(taken)
	var verdict string
	if err := b.file.db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&verdict); err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	} else if verdict != "ok" {
		return fmt.Errorf("it is damaged: %s", verdict)
	}
	version, err := schemaVersion(ctx, b.file.db)
	switch {
	case err != nil:
	case format > backupFormat || version > newestSchema():
		err = errNewer
	case version < newestSchema():
		err = b.migrate(ctx)
	}
	if err == nil {
		b.tables, err = tablesOf(ctx, b.file.db)
	}
	return err
}

func (b *Backup) migrate(ctx context.Context) error {
	draft, err := os.CreateTemp("", "understudy-restore-")
	if err != nil {
		return err
	}
	b.migrated = draft.Name()
	if err := draft.Close(); err != nil {
		return err
	}
	if _, err := b.file.db.ExecContext(ctx, `VACUUM INTO $1`, b.migrated); err != nil {
		return err
	}
	file, err := openFile(b.migrated, "")
	if err != nil {
		return err
	}
	b.file.Close()
	b.file = file
	return file.migrate(ctx)
}

// Close releases the file.
func (b *Backup) Close() {
	if b.file.Close(); b.migrated != "" {
		_ = os.Remove(b.migrated) // The system cleans its temporary folder too.
	}
}

// Replaces reports whether a database holds anything that the backup would replace. It
// neither makes nor migrates the database, which may be of any earlier version.
func (b *Backup) Replaces(ctx context.Context, address string) (occupied bool, _ error) {
	s, err := connect(address, false)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	defer s.Close()
	if err := s.checkPooler(ctx); err != nil {
		return false, err
	}
	present, err := s.tableNames(ctx)
	if present[quoted("goose_db_version")] {
		err = s.refuseNewer(ctx)
	}
	for _, t := range b.tables {
		if present[t.name] && err == nil && !occupied {
			err = s.db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM `+t.name+`)`).Scan(&occupied)
		}
	}
	return occupied, err
}

func (s *Store) refuseNewer(ctx context.Context) error {
	version, err := schemaVersion(ctx, s.db)
	if version > newestSchema() {
		return errNewer
	}
	return err
}

// OpenForRestore is [Open] for a database that must answer now, and be of no newer version.
func OpenForRestore(ctx context.Context, address string) (*Store, error) {
	s, err := connect(address, true)
	if err != nil {
		return nil, err
	}
	if err = s.migrate(ctx); err == nil {
		err = s.refuseNewer(ctx)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Restore replaces all that the database holds, or nothing, and counts the rows.
func (s *Store) Restore(ctx context.Context, b *Backup) (int, error) {
	return s.replaceRows(ctx, b.tables, b.file.db)
}
