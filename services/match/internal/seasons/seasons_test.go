package seasons

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	v1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/services/match/internal/fault"
	"github.com/understudy-games/understudy/services/match/internal/leaderboard"
	"github.com/understudy-games/understudy/services/match/internal/notice"
	"github.com/understudy-games/understudy/services/match/internal/saved"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

const hour = time.Hour

func TestTheCalendarFollowsTheOperator(t *testing.T) {
	w := newWorld(t)
	w.everyHours(5, 9*hour)
	w.everyHours(2, hour)
	w.expect("a schedule that was put right", w.calendar(), "1 1-3 upcoming")
	if _, err := w.Leaderboard(t.Context(), game, "", &v1.GetSeasonLeaderboardRequest{}); !fault.NoSeason.Is(err) {
		t.Errorf("a board before the first season: %v", err)
	}
	w.at(2 * hour)
	for range 2 {
		w.everyHours(4, 0)
		w.expect("a new schedule", w.calendar(), "2 4-8 upcoming, 1 1-4 running")
	}
	for range 2 {
		_, err := w.End(t.Context(), game, 1)
		w.must(err)
		w.expect("a season ended early", w.calendar(), "3 4-8 upcoming, 2 2-4 running, 1 1-2 counting")
	}
	for _, number := range []int32{-1, 3, 4} {
		if _, err := w.End(t.Context(), game, number); !fault.NoSeason.Is(err) {
			t.Errorf("ending season %d: %v", number, err)
		}
	}
	w.at(13 * hour)
	_, err := w.Stop(t.Context(), game)
	w.must(err)
	const past = "4 8-12 final, 3 4-8 final, 2 2-4 final, 1 1-2 final"
	w.expect("a stop, after a long time with no replica", w.calendar(), "5 12-16 running, "+past)
	w.at(21 * hour)
	w.everyHours(10, 0)
	w.expect("a start in the past", w.calendar(), "7 30-40 upcoming, 6 20-30 running, 5 12-16 final, "+past)
}

// A first season that has seen every match must agree with the all-time board to the last
// digit, through short matches, repeats, bans, deletions and counters that race.
func TestASeasonRatesAsAllTimeDoes(t *testing.T) {
	w, random := newWorld(t), rand.New(rand.NewPCG(1, 8))
	ctx := t.Context()
	race := func() {
		var wg sync.WaitGroup
		for range 3 {
			wg.Go(func() {
				if _, err := w.newCounter().round(ctx); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
		w.at(w.time.Sub(midnight))
	}
	for n := range 90 {
		w.time = w.time.Add(time.Minute)
		pair := random.Perm(7)
		w.archive(w.duel(fmt.Sprint("p", pair[0]), fmt.Sprint("p", pair[1]), random.IntN(12)))
		if n == 40 { // The matches so far count too.
			w.everyHours(24, 0)
		}
		if n%7 == 0 {
			race()
		}
	}
	race()
	w.time = w.time.Add(time.Minute)
	w.beat("p0", "leaver")
	race()
	w.time = w.time.Add(time.Minute)
	w.beat("p1", "leaver") // It is archived, and not counted yet.
	w.must(w.sql.Ban(ctx, "p3", &sqlstore.Ban{}))
	w.deleteAccount("leaver")
	w.time = w.time.Add(time.Minute)
	live := w.duel("p2", "p4", 6)
	race()
	w.deleteAccount("p4", live)
	w.archive(live)
	race()

	leaders, err := w.sql.Leaders(ctx, game, sqlstore.Place{}, 100)
	w.must(err)
	got, want := w.standings(0, 2), leaderboard.Standings(leaders)
	if len(want) != 5 || !slices.EqualFunc(got, want, func(a, b *v1.Standing) bool { return proto.Equal(a, b) }) {
		t.Errorf("the season has\n%v\nand all time\n%v", got, want)
	}
	if n := w.database.Number(t, `SELECT COUNT(*) FROM season_ratings WHERE player_id IN ('leaver', 'p4')`) +
		w.database.Number(t, `SELECT COUNT(*) FROM departed_season_ratings`); n != 0 {
		t.Errorf("%d rows of deleted players are left", n)
	}
}

func (w *world) deleteAccount(player string, live ...*saved.Match) {
	w.Helper()
	w.must(w.sql.KeepRatings(w.Context(), player, live))
	w.must(w.sql.BeginDeletion(w.Context(), player))
}

func TestAMatchCountsInExactlyOneSeason(t *testing.T) {
	w := newWorld(t)
	w.beat("too early", "early")
	w.everyHours(1, time.Second)
	w.everyHours(1, hour)
	w.at(2*hour - time.Millisecond)
	w.beat("ann", "bob")
	late, lost := w.duel("cy", "di", 6), w.duel("ed", "flo", 6)
	w.backlog = true
	w.at(2 * hour)
	w.beat("bob", "ann")

	w.at(2*hour + patience - time.Second)
	w.archive(late)
	w.at(2*hour + patience - time.Second)
	w.expect("while the archive is behind", w.calendar(), "3 3-4 upcoming, 2 2-3 running, 1 1-2 counting")
	const first = "1 cy 1, 1 ann 1, 3 di 1, 3 bob 1"
	w.expect("the first season", w.board(1), first)
	w.expect("the second", w.board(0), "1 bob 1, 2 ann 1")

	w.at(2*hour + patience)
	w.archive(lost)
	w.archive(late)
	w.at(2*hour + patience)
	w.expect("once it has waited long enough", w.calendar(), "3 3-4 upcoming, 2 2-3 running, 1 1-2 final")
	w.expect("the first season", w.board(1), first)
	w.expect("the second", w.board(2), "1 ed 1, 1 bob 1, 3 flo 1, 3 ann 1")
}

func TestFinalRanksNeverChange(t *testing.T) {
	w := newWorld(t)
	ctx := t.Context()
	w.everyHours(1, 0)
	w.beat("ann", "bob")
	w.beat("cheat", "di")
	w.beat("ed", "flo")
	w.must(w.sql.Ban(ctx, "cheat", &sqlstore.Ban{}))
	w.at(hour + commitTime)
	w.must(w.sql.Ban(ctx, "cheat", nil))
	w.expect("with a player who was banned at the end", w.board(1), "1 ed 1, 1 ann 1, 3 flo 1, 3 di 1, 3 bob 1")
	w.must(w.sql.Ban(ctx, "ed", &sqlstore.Ban{}))
	w.deleteAccount("ann")
	w.expect("after a ban and a deletion", w.board(1), "3 flo 1, 3 di 1, 3 bob 1")
	w.must(w.sql.Ban(ctx, "ed", nil))
	page, err := w.Leaderboard(ctx, game, "bob", &v1.GetSeasonLeaderboardRequest{Season: 1, PageSize: 2})
	w.must(err)
	w.expect("around a player", fmt.Sprint(lines(page.GetStandings()), " of ", page.GetSeason().GetPlayers()), "3 di 1, 3 bob 1 of 5")
}

func TestTheBackendGetsEachPlayerOnce(t *testing.T) {
	w := newWorld(t)
	ctx := t.Context()
	w.everyHours(1, 0)
	const pairs = notice.PartSize/2 + 3
	for n := range pairs {
		w.archive(w.duel(fmt.Sprint("winner ", n), fmt.Sprint("loser ", n), 0))
	}
	_, err := w.sql.Link(ctx, "loser 7", sqlstore.Identity{Issuer: sqlstore.Studio, Subject: "42"})
	w.must(err)
	w.time = midnight.Add(hour + commitTime)
	for range 6 { // Each replica dies after one round.
		_, err := w.newCounter().round(ctx)
		w.must(err)
	}

	due, err := w.sql.ClaimWebhooks(ctx, w.time, w.time.Add(hour), 10)
	w.must(err)
	var parts []string
	told := map[string]standing{}
	for _, webhook := range due {
		var body struct {
			Type string
			Data struct {
				Season, Part int
				Last         bool
				Standings    []standing
			}
		}
		data, err := w.sql.WebhookBody(ctx, webhook.ID)
		w.must(err)
		w.must(json.Unmarshal(data, &body))
		parts = append(parts, fmt.Sprintln(body.Type, body.Data.Season, body.Data.Part, body.Data.Last, len(body.Data.Standings)))
		for _, s := range body.Data.Standings {
			told[s.PlayerID] = s
		}
	}
	slices.Sort(parts)
	w.expect("the webhooks", fmt.Sprint(parts), "[season.finished 1 1 false 250\n season.finished 1 2 true 6\n]")
	w.expect("a player", fmt.Sprint(told["loser 7"]), fmt.Sprint(standing{pairs + 1, "loser 7", "42", 1337.69, 637.69, true, 1}))
	kept := w.standings(1, 100)
	if len(kept) != 2*pairs || slices.ContainsFunc(kept, func(s *v1.Standing) bool { return told[s.GetPlayer().GetId()].Rank != s.GetRank() }) {
		t.Errorf("the backend was told %v, and the board has %s", told, lines(kept))
	}
}

// BenchmarkCounting counts a backlog of duels, of which each player has had about ten that day.
// Give it a fixed number, as with -benchtime 2000x.
func BenchmarkCounting(b *testing.B) {
	w, random := openWorld(b), rand.New(rand.NewPCG(1, 8))
	players := b.N/5 + 2
	for range b.N {
		w.time = w.time.Add(time.Millisecond)
		winner := random.IntN(players)
		w.archive(w.duel(fmt.Sprint("p", winner), fmt.Sprint("p", (winner+1+random.IntN(players-1))%players), 30))
	}
	w.everyHours(24, 0)
	_, err := w.database.DB.ExecContext(b.Context(), `ANALYZE`)
	w.must(err)
	b.ResetTimer()
	w.at(time.Hour)
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "matches/s")
}
