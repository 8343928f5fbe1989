package sqlstore

import (
	"context"
	"time"
)

// claim returns some columns of at most so many of a table's rows that are due, and makes
// those rows due again at a later time. The table has the columns id and due.
func claim[T any](ctx context.Context, s *Store, fields func(*T) []any, table, columns string, now, until time.Time, most int) ([]T, error) {
	// Mostly there is none, which is found without SQLite's one lock.
	if id, err := one(ctx, s, column[string], `SELECT id FROM `+table+` WHERE due <= $1 LIMIT 1`, now.UnixMilli()); id == "" {
		return nil, err
	}
	return returning(ctx, s, fields, `
		UPDATE `+table+` SET due = $2 WHERE due <= $1 AND id IN (SELECT id FROM `+table+` WHERE due <= $1 ORDER BY due LIMIT $3)
		RETURNING `+columns, now.UnixMilli(), until.UnixMilli(), most)
}
