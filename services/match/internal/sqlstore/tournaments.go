package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"time"

	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/services/match/internal/fault"
)

// A Tournament is a row of the tournaments table, whose migration describes each field.
// Times are in milliseconds since 1970.
type Tournament struct {
	ID, Game               string
	Starts, Ended          int64
	Plan                   []byte
	Status                 understudyv1.TournamentStatus
	Round, Rounds, Players int
	Revision, Entries      int
	// Progress is read only by [Store.TournamentInFull].
	Progress []byte
	// Entry is that of the player whom a query names.
	Entry Entry
}

// An Entry is a player's in a tournament. It is zero for one who never joined.
type Entry struct {
	// Joined is false again after a withdrawal.
	Joined bool
	// JoinRequest names the last request that joined.
	JoinRequest string
}

const tournamentColumns = `id, game, starts, ended, plan, status, round, rounds, players, revision, entries`

func tournamentFields(t *Tournament) []any {
	return []any{&t.ID, &t.Game, &t.Starts, &t.Ended, &t.Plan, &t.Status, &t.Round, &t.Rounds, &t.Players, &t.Revision, &t.Entries}
}

// selectTournaments reads them with the entry of the player in $1.
const selectTournaments = `SELECT ` + tournamentColumns + `, 1 - COALESCE(withdrawn, 1), COALESCE(join_request, '')
	FROM tournaments LEFT JOIN entrants ON tournament_id = id AND player_id = $1 `

func enteredFields(t *Tournament) []any {
	return append(tournamentFields(t), &t.Entry.Joined, &t.Entry.JoinRequest)
}

// Tournament returns one with a player's entry. It has no id if there is none.
func (s *Store) Tournament(ctx context.Context, id, player string) (Tournament, error) {
	return one(ctx, s, enteredFields, selectTournaments+`WHERE id = $2`, player, id)
}

// TournamentInFull returns one with its progress. It has no id if there is none.
func (s *Store) TournamentInFull(ctx context.Context, id string) (Tournament, error) {
	return one(ctx, s, func(t *Tournament) []any { return append(tournamentFields(t), &t.Progress) },
		`SELECT `+tournamentColumns+`, progress FROM tournaments WHERE id = $1`, id)
}

// A TournamentFilter chooses among tournaments.
type TournamentFilter struct {
	// Player is whose entries to read, and with Joined whose tournaments.
	Player, Game string
	Over, Joined bool
}

// Tournaments lists those after a mark by their starts: the earliest first, or of those
// that are over the latest.
func (s *Store) Tournaments(ctx context.Context, f TournamentFilter, after Mark, most int) ([]Tournament, error) {
	query, order := selectTournaments+`WHERE ($2 = '' OR game = $2) `, `AND ended = 0 AND (starts, id) > ($3, $4) ORDER BY starts, id LIMIT $5`
	if f.Joined {
		query += `AND withdrawn = 0 `
	}
	if f.Over {
		after.Time, order = cmp.Or(after.Time, math.MaxInt64), `AND ended > 0 AND (starts, id) < ($3, $4) ORDER BY starts DESC, id DESC LIMIT $5`
	}
	return all(ctx, s, enteredFields, query+order, f.Player, f.Game, after.Time, after.ID, most)
}

func insertTournament(ctx context.Context, q querier, t Tournament) error {
	_, err := q.ExecContext(ctx, `INSERT INTO tournaments (id, game, starts, plan, status, due) VALUES ($1, $2, $3, $4, $5, $3) ON CONFLICT DO NOTHING`,
		t.ID, t.Game, t.Starts, t.Plan, int(t.Status))
	return err
}

// AddTournament stores a new one, unless one has its id.
func (s *Store) AddTournament(ctx context.Context, t Tournament) error {
	return s.write(ctx, func(ctx context.Context, q querier) error { return insertTournament(ctx, q, t) })
}

// A TournamentChange is all that is stored in one step of a tournament.
type TournamentChange struct {
	// Tournament has the revision and the count of entries that were read.
	Tournament
	// OfEntries says that the change rests on who has joined or withdrawn. Only such a
	// change sets Players.
	OfEntries bool
	// Due is when to work on the tournament, or zero to leave that as it is.
	Due time.Time
	// Next is the next of its series, if that opens now.
	Next     *Tournament
	Webhooks []Webhook
}

// ErrTournamentChanged is the error of a change that rests on an outdated reading.
var ErrTournamentChanged = fault.Busy.Errorf("the tournament has just changed; try again")

// ChangeTournament stores all of a change or none of it.
func (s *Store) ChangeTournament(ctx context.Context, c TournamentChange) error {
	return s.transact(ctx, func(ctx context.Context, q querier) error {
		current, err := changes(q.ExecContext(ctx, `
			UPDATE tournaments SET status = $3, ended = $4, round = $5, rounds = $6, progress = $7, due = COALESCE($8, due), revision = revision + 1
			WHERE id = $1 AND revision = $2`, c.ID, c.Revision, int(c.Status), c.Ended, c.Round, c.Rounds, c.Progress, optionalTime(c.Due)))
		if current && c.OfEntries {
			current, err = changes(q.ExecContext(ctx, `UPDATE tournaments SET players = $3 WHERE id = $1 AND entries = $2`, c.ID, c.Entries, c.Players))
		}
		if err == nil && !current {
			return ErrTournamentChanged
		}
		if err == nil && c.Next != nil {
			err = insertTournament(ctx, q, *c.Next)
		}
		for _, w := range c.Webhooks {
			if err == nil {
				err = queueWebhook(ctx, q, w)
			}
		}
		return err
	})
}

func optionalTime(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.UnixMilli(), Valid: !t.IsZero()}
}

// ClaimTournaments returns the ids of at most so many that are due, and makes them due
// again at a later time.
func (s *Store) ClaimTournaments(ctx context.Context, now, until time.Time, most int) ([]string, error) {
	return claim(ctx, s, column[string], `tournaments`, `id`, now, until, most)
}

// PostponeTournament sets when a claimed one is due, or with the zero time that it never
// is. It does nothing if that has been set since the claim.
func (s *Store) PostponeTournament(ctx context.Context, id string, claimedUntil, next time.Time) error {
	return s.exec(ctx, `UPDATE tournaments SET due = $3 WHERE id = $1 AND due = $2`, id, claimedUntil.UnixMilli(), optionalTime(next))
}

// deleteTournaments deletes those that ended before a time after at most so many rounds.
func (s *Store) deleteTournaments(ctx context.Context, before time.Time, mostRounds int) (err error) {
	for more := true; more; {
		more, err = s.change(ctx, `
			DELETE FROM tournaments WHERE id IN (SELECT id FROM tournaments WHERE ended > 0 AND ended < $1 AND round <= $2 AND due IS NULL LIMIT 1)`,
			before.UnixMilli(), mostRounds)
	}
	return err
}
