// Package backup writes all that the match service keeps to one file, and brings it back
// to either kind of database.
package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/understudy-games/understudy/pkg/serve"
	"github.com/understudy-games/understudy/services/match/internal/redisstore"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

// Write backs up a database, which may be in use, to a new file that only its owner
// can read. The file appears whole or not at all.
func Write(ctx context.Context, path, database, tokenSecret string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return errors.Join(err, fmt.Errorf("%s is taken; name a new file", path))
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".backup-*.tmp")
	if err != nil {
		return fmt.Errorf("cannot write in the folder of %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	err = sqlstore.WriteBackup(ctx, database, draft.Name(), tokenSecret)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// Stores are where a backup goes.
type Stores struct {
	Database string
	// Redis is emptied, so that a server fills it from the database. It may be "".
	Redis    string
	RedisTLS serve.TLSFiles
}

// A Restore is a checked backup, with stores that answer.
type Restore struct {
	// Taken is when the backup was made, and TokenSecret is "" if it has none.
	Taken       time.Time
	TokenSecret string
	// Replaces says that the stores hold data, which will be lost.
	Replaces bool

	backup   *sqlstore.Backup
	database string
	redis    *redisstore.Store
}

// Prepare checks a backup and the stores. It changes none of their data, and neither makes
// nor migrates the database.
func Prepare(ctx context.Context, path string, to Stores) (*Restore, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	b, err := sqlstore.OpenBackup(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("cannot restore %s: %w", path, err)
	}
	r := &Restore{Taken: b.Taken, TokenSecret: b.TokenSecret, backup: b, database: to.Database}
	if err := r.connect(ctx, to); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func unusable(err error) error {
	return fmt.Errorf("cannot use the database: %w\nIf it is damaged, restore to a new folder or database", err)
}

func (r *Restore) connect(ctx context.Context, to Stores) (err error) {
	if r.Replaces, err = r.backup.Replaces(ctx, to.Database); err != nil {
		return unusable(err)
	}
	if to.Redis == "" {
		return nil
	}
	if r.redis, err = redisstore.Open(ctx, redisstore.Options{URL: to.Redis, TLSFiles: to.RedisTLS}); err != nil || r.Replaces {
		return err
	}
	r.Replaces, err = r.redis.HasMatches(ctx)
	return err
}

// Run restores the backup, and counts its rows. No server may be using the stores.
func (r *Restore) Run(ctx context.Context) (rows int, err error) {
	sql, err := sqlstore.OpenForRestore(ctx, r.database)
	if err != nil {
		return 0, unusable(err)
	}
	defer sql.Close()
	// Redis goes first. If the rest then fails, the database's own copies fill it again.
	if r.redis != nil {
		if err := r.redis.Clear(ctx); err != nil {
			return 0, fmt.Errorf("cannot empty Redis: %w", err)
		}
	}
	if rows, err = sql.Restore(ctx, r.backup); err != nil {
		return 0, fmt.Errorf("the database keeps its data, because the restore failed: %w", err)
	}
	return rows, nil
}

// Close ends the connections.
func (r *Restore) Close() {
	r.backup.Close()
	if r.redis != nil {
		r.redis.Close()
	}
}
