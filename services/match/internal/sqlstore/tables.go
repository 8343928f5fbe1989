package sqlstore

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
)

// A table is known from the schema of an SQLite database, which PostgreSQL shares.
type table struct {
	// name and columns are quoted.
	name    string
	columns []string
}

func quoted(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// tablesOf lists the tables with data in an SQLite database, each after those that it refers to.
func tablesOf(ctx context.Context, db querier) (tables []table, err error) {
	seen := map[string]bool{}
	var add func(query string, args ...any) error
	add = func(query string, args ...any) error {
		names, err := scan(ctx, db, column[string], query, args...)
		for _, name := range names {
			if seen[name] {
				continue
			}
			seen[name] = true
			if err := add(`SELECT "table" FROM pragma_foreign_key_list($1)`, name); err != nil {
				return err
			}
			columns, err := scan(ctx, db, column[string], `SELECT name FROM pragma_table_info($1)`, name)
			if err != nil {
				return err
			}
			for i := range columns {
				columns[i] = quoted(columns[i])
			}
			tables = append(tables, table{quoted(name), columns})
		}
		return err
	}
	err = add(`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT IN ('goose_db_version', 'backup_label')`)
	return tables, err
}

// tableNames returns the quoted names of the tables that the database has.
func (s *Store) tableNames(ctx context.Context) (map[string]bool, error) {
	query := `SELECT name FROM sqlite_schema WHERE type = 'table'`
	if s.postgres {
		query = `SELECT CAST(relname AS TEXT) FROM pg_class WHERE relkind IN ('r', 'p') AND pg_table_is_visible(oid)`
	}
	found, err := scan(ctx, s.db, column[string], query)
	names := map[string]bool{}
	for _, name := range found {
		names[quoted(name)] = true
	}
	return names, err
}

// replaceRows gives the tables the rows of another database, in one transaction, and counts them.
func (s *Store) replaceRows(ctx context.Context, tables []table, from querier) (rows int, err error) {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return 0, err
	}
	defer tx.Rollback() //nolint:errcheck // It only matters after a failure, which is reported.
	for _, t := range slices.Backward(tables) {
		statement := `DELETE FROM ` + t.name
		if s.postgres { // A deletion would search the tables that refer to each row.
			statement = `TRUNCATE ` + t.name + ` CASCADE`
		}
		if _, err := tx.ExecContext(ctx, statement); err != nil {
			return 0, err
		}
	}
	for _, t := range tables {
		n, err := t.copy(ctx, from, tx)
		if err != nil {
			return 0, fmt.Errorf("copy the table %s: %w", t.name, err)
		}
		rows += n
	}
	return rows, tx.Commit()
}

func (t table) copy(ctx context.Context, from, to querier) (count int, err error) {
	const valuesAtOnce = 256
	rows, err := from.QueryContext(ctx, `SELECT `+strings.Join(t.columns, ", ")+` FROM `+t.name)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	if err != nil {
		return 0, err
	}
	var values []any
	row, fields := make([]any, len(types)), make([]any, len(types))
	for i := range row {
		fields[i] = &row[i]
	}
	for ; rows.Next(); count++ {
		if err := rows.Scan(fields...); err != nil {
			return 0, err
		}
		for i, value := range row {
			values = append(values, portable(value, types[i]))
		}
		if len(values) >= valuesAtOnce {
			if err := t.insert(ctx, to, values); err != nil {
				return 0, err
			}
			values = values[:0]
		}
	}
	if err := rows.Err(); err != nil || len(values) == 0 {
		return count, err
	}
	return count, t.insert(ctx, to, values)
}

// portable mends what SQLite gives for an empty blob and for a boolean.
func portable(value any, column *sql.ColumnType) any {
	if blob, ok := value.([]byte); ok && blob == nil {
		return []byte{}
	}
	if n, ok := value.(int64); ok && column.DatabaseTypeName() == "BOOLEAN" {
		return n != 0
	}
	return value
}

// insert takes the values of whole rows.
func (t table) insert(ctx context.Context, to querier, values []any) error {
	_, err := to.ExecContext(ctx, `INSERT INTO `+t.name+` (`+strings.Join(t.columns, ", ")+`) VALUES `+rowPlaces(len(values), len(t.columns)), values...)
	return err
}
