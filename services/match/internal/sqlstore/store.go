// Package sqlstore keeps what outlives a match: players and finished matches, in
// SQLite or PostgreSQL. No move waits for it.
package sqlstore

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // Registers the driver.

	"github.com/understudy-games/understudy/services/match/internal/fault"
)

//go:embed migrations
var migrations embed.FS

// timeout bounds every call.
const timeout = 5 * time.Second

// Glance is how long to wait for an answer that play can go on without.
const Glance = 300 * time.Millisecond

// A Store is a connection to the database.
type Store struct {
	db       *sql.DB
	postgres bool
	migrated atomic.Bool
	stop     context.CancelFunc

	statements statements
	// writes is nil for PostgreSQL.
	writes *sharedWrites
}

// Open connects to sqlite:PATH or postgres://..., and brings its tables up to
// date. If PostgreSQL cannot be reached, Open goes on trying in the background:
// a replica that restarts during the outage must still serve live matches.
func Open(ctx context.Context, address string) (*Store, error) {
	s, err := connect(address, true)
	if err != nil {
		return nil, err
	}
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stop = stop
	switch err := s.migrate(ctx); {
	case err == nil:
	case s.postgres && unreachable(err):
		go s.keepMigrating(life, err)
	default:
		s.Close()
		return nil, fmt.Errorf("cannot use the database: %w\nCheck --database", err)
	}
	return s, nil
}

// connect leaves an SQLite file as it finds it, or missing, unless it is told to create one.
func connect(address string, create bool) (*Store, error) {
	address = strings.TrimSpace(address)
	scheme, path, _ := strings.Cut(address, ":")
	switch strings.ToLower(scheme) {
	case "sqlite":
		if path = strings.TrimPrefix(path, "//"); path == "" || path == ":memory:" {
			return nil, errors.New("--database needs a file, as in sqlite:understudy.db")
		}
		if err := ensureFile(path, create); err != nil {
			return nil, err
		}
		// Without an immediate lock, a transaction that reads and then writes fails as busy.
		options := "?_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=foreign_keys(1)"
		if create { // The file keeps this mode.
			options += "&_pragma=journal_mode(WAL)"
		}
		db, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()+options)
		if err != nil {
			return nil, err
		}
		s := pooled(db, 4, false)
		s.writes = newSharedWrites()
		return s, nil
	case "postgres", "postgresql":
		db, err := openPostgres(address)
		if err != nil {
			return nil, err
		}
		return pooled(db, 10, true), nil
	}
	return nil, errors.New("--database must be sqlite:PATH or postgres://USER:PASSWORD@HOST:5432/NAME")
}

// ensureFile makes a new file itself, since SQLite would let every user read it.
func ensureFile(path string, create bool) error {
	if _, err := os.Stat(path); err == nil || !create {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("cannot make the database's folder: %w", err)
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return fmt.Errorf("cannot make the database: %w", err)
	}
	return file.Close()
}

func pooled(db *sql.DB, connections int, postgres bool) *Store {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	db.SetConnMaxLifetime(30 * time.Minute)
	return &Store{db: db, postgres: postgres, stop: func() {}, statements: statements{db: db}}
}

func (s *Store) migrator() (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	dialect, options := goose.DialectSQLite3, []goose.ProviderOption{goose.WithDisableGlobalRegistry(true)}
	if s.postgres {
		dialect, options = goose.DialectPostgres, append(options, goose.WithLocker(&migrationLock{}))
	}
	return goose.NewProvider(dialect, s.db, files, options...)
}

func (s *Store) migrate(ctx context.Context) error {
	provider, err := s.migrator()
	if err == nil {
		err = s.checkPooler(ctx)
	}
	if err != nil {
		return err
	}
	// Replicas that start together race to make goose's own table, and on SQLite,
	// which has no lock, the others too. The loser finds the work done.
	for try := 1; ; try++ {
		if _, err = provider.Up(ctx); err == nil || try == 5 {
			s.migrated.Store(err == nil)
			return err
		}
		time.Sleep(time.Duration(try) * 50 * time.Millisecond)
	}
}

func (s *Store) keepMigrating(ctx context.Context, err error) {
	for tick := time.Tick(time.Second); err != nil; err = s.migrate(ctx) {
		slog.WarnContext(ctx, "cannot reach PostgreSQL; sign-ins and finished matches wait for it. Start it, or correct --database", "error", err)
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
	}
	slog.InfoContext(ctx, "PostgreSQL is answering")
}

// Close ends the connection.
func (s *Store) Close() {
	s.stop()
	_ = s.db.Close() // Nothing is left to do about a failure.
}

// A querier is the database or a transaction.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// do runs work within the time limit. Any error but a [fault.Error] becomes one
// that is worth a retry.
func (s *Store) do(ctx context.Context, work func(context.Context, querier) error) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := errors.New("not connected yet")
	if s.migrated.Load() {
		err = work(ctx, s.through(s.db))
	}
	if _, shown := errors.AsType[*fault.Error](err); err == nil || shown {
		return err
	}
	return fault.DatabaseAway.Wrap(err, "the database is not answering; try again")
}

// transact is do within a transaction.
func (s *Store) transact(ctx context.Context, work func(context.Context, querier) error) error {
	return s.do(ctx, func(ctx context.Context, _ querier) error {
		if s.writes != nil {
			return s.writes.do(ctx, s.db, func(tx *sql.Tx) error { return work(context.WithoutCancel(ctx), s.through(tx)) })
		}
		tx, err := s.db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer tx.Rollback() //nolint:errcheck // It only matters after a failure, which is reported.
		if err := work(ctx, s.through(tx)); err != nil {
			return err
		}
		return tx.Commit()
	})
}

// write is do for work of one statement that changes something.
func (s *Store) write(ctx context.Context, work func(context.Context, querier) error) error {
	if s.postgres {
		return s.do(ctx, work)
	}
	return s.transact(ctx, work)
}

// exec runs one statement.
func (s *Store) exec(ctx context.Context, query string, args ...any) error {
	return s.write(ctx, func(ctx context.Context, q querier) error {
		_, err := q.ExecContext(ctx, query, args...)
		return err
	})
}

// changes reports whether a statement changed any row.
func changes(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// all runs a query. For each row, fields says where in a T its columns go.
func all[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) (found []T, err error) {
	err = s.do(ctx, func(ctx context.Context, q querier) error {
		found, err = scan(ctx, q, fields, query, args...)
		return err
	})
	return found, err
}

// returning is all for a statement that changes the rows that it returns. It returns
// none unless they were committed.
func returning[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) (found []T, err error) {
	err = s.write(ctx, func(ctx context.Context, q querier) error {
		found, err = scan(ctx, q, fields, query, args...)
		return err
	})
	if err != nil {
		return nil, err
	}
	return found, nil
}

// one is all for a query with at most one row. It returns the zero T for none.
func one[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) (T, error) {
	found, err := all(ctx, s, fields, query, args...)
	return first(found), err
}

func first[T any](rows []T) (row T) {
	if len(rows) > 0 {
		row = rows[0]
	}
	return row
}

func scan[T any](ctx context.Context, q querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var found []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		found = append(found, row)
	}
	return found, rows.Err()
}

// column is the fields function for a row of one column.
func column[T any](value *T) []any { return []any{value} }
