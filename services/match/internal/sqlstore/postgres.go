package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3/lock"
)

// openPostgres returns a pool that keeps nothing in its sessions, so that a pooler may
// give each transaction another.
func openPostgres(address string) (*sql.DB, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		return nil, errors.New("the PostgreSQL URL is malformed; it looks like postgres://USER:PASSWORD@HOST:5432/NAME")
	}
	if !strings.Contains(address, "default_query_exec_mode=") {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return stdlib.OpenDB(*config), nil
}

// unreachable tells an outage from a refusal, such as of a wrong password.
func unreachable(err error) bool {
	refusal, answered := errors.AsType[*pgconn.PgError](err)
	if !answered {
		return true
	}
	const operatorIntervention, insufficientResources, protocolViolation = "57", "53", "08P01"
	if refusal.Code == protocolViolation { // PgBouncer has this one code for everything.
		outages := []string{"cannot connect", "connect failed", "login has been failing", "timeout", "conn crashed", "no more connections", "shutting down"}
		return slices.ContainsFunc(outages, func(words string) bool { return strings.Contains(refusal.Message, words) })
	}
	return strings.HasPrefix(refusal.Code, operatorIntervention) || strings.HasPrefix(refusal.Code, insufficientResources)
}

// checkPooler fails if PostgreSQL does not answer, or is behind a pooler that hands out a
// connection for each statement.
func (s *Store) checkPooler(ctx context.Context) error {
	if !s.postgres {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	tx, err := s.db.BeginTx(ctx, nil)
	if err == nil {
		err = tx.Commit()
	}
	if err != nil && strings.Contains(err.Error(), "statement pooling") {
		return fmt.Errorf("%w\nSet the pooler's pool_mode to transaction", err)
	}
	return err
}

// A migrationLock lets one replica migrate at a time. It is held by a transaction of
// its own, which a pooler keeps on one session. It has the id of goose's session lock,
// which the first release takes.
type migrationLock struct{ holder *sql.Tx }

func (l *migrationLock) Lock(ctx context.Context, db *sql.DB) error {
	const patience = 5 * time.Minute
	// Those who wait hold no connection, or they could take all that a pooler has.
	for began := time.Now(); time.Since(began) < patience; time.Sleep(100 * time.Millisecond) {
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		got := false
		if err = tx.QueryRowContext(ctx, `SELECT pg_try_advisory_xact_lock($1)`, lock.DefaultLockID).Scan(&got); got {
			l.holder = tx
			return nil
		}
		if err = errors.Join(err, tx.Rollback()); err != nil {
			return err
		}
	}
	return errors.New("another replica has been migrating the database for too long")
}

func (l *migrationLock) Unlock(context.Context, *sql.DB) error { return l.holder.Rollback() }
