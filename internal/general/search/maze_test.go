package search_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/understudy-games/understudy/internal/general/search"
	"github.com/understudy-games/understudy/pkg/game"
)

// A maze is a game of two seats that is given as a list of rooms. A move is named for
// the room that it leads to. One into "dark" throws a die that nobody sees, and one
// into "guess N" wins for seat 0 if the die shows N.
type maze struct {
	rooms map[string]room
	sides []int
	// applied counts the moves that were made.
	applied int
}

// A room has exits for the seat to move, or else the final scores.
type room struct {
	seat   int
	exits  []string
	scores []int
}

type walk struct {
	maze *maze
	Room string
	Die  int
}

func (m *maze) Info() game.Info {
	return game.Info{Variants: []game.Variant{{ID: "two", Seats: 2, Sides: m.sides}}}
}

func (m *maze) Start(string, string, *rand.Rand) (game.State, string, error) {
	return &walk{maze: m, Room: "start"}, "", nil
}

func (m *maze) Load(_ string, data []byte) (game.State, error) {
	w := &walk{maze: m}
	return w, json.Unmarshal(data, w)
}

func (m *maze) Sample(_ string, _ int, view proto.Message, rng *rand.Rand) (game.State, error) {
	w := &walk{maze: m}
	w.enter(view.(*wrapperspb.StringValue).GetValue(), rng)
	return w, nil
}

func (w *walk) enter(name string, chance game.Chance) {
	if w.Room = name; name == "dark" {
		w.Die = chance.IntN(6)
	} else if guess, ok := strings.CutPrefix(name, "guess "); ok && guess == strconv.Itoa(w.Die) {
		w.Room = "win"
	} else if ok {
		w.Room = "loss"
	}
}

func (w *walk) ToMove() []int {
	if r := w.maze.rooms[w.Room]; r.exits != nil {
		return []int{r.seat}
	}
	return nil
}

func (w *walk) Legal(int) game.Moves   { return game.Moves{List: w.maze.rooms[w.Room].exits} }
func (w *walk) View(int) proto.Message { return wrapperspb.String(w.Room) }

func (w *walk) Apply(_ int, move string, chance game.Chance) (game.Played, error) {
	w.maze.applied++
	w.enter(move, chance)
	return game.Played{Move: move}, nil
}

func (w *walk) Outcome() *game.Outcome {
	switch scores := w.maze.rooms[w.Room].scores; {
	case scores == nil:
		return nil
	case scores[0] > scores[1]:
		return &game.Outcome{Winners: []int{0}, Ranks: []int{1, 2}, Scores: scores}
	case scores[0] < scores[1]:
		return &game.Outcome{Winners: []int{1}, Ranks: []int{2, 1}, Scores: scores}
	default:
		return &game.Outcome{Winners: w.maze.sides, Ranks: []int{1, 1}, Scores: scores}
	}
}

func (w *walk) Save() []byte {
	data, _ := json.Marshal(w)
	return data
}

func mazeOf(rooms map[string]room) *maze {
	maps.Copy(rooms, map[string]room{"win": {scores: []int{1, 0}}, "loss": {scores: []int{0, 1}}, "draw": {scores: []int{0, 0}}})
	return &maze{rooms: rooms}
}

func (m *maze) search(t *testing.T, seed uint64) *search.Search {
	t.Helper()
	return searchOf(t, m, search.Plan{}, &walk{maze: m, Room: "start"}, seed)
}

func TestItFindsTheWayThroughSmallGames(t *testing.T) {
	guesses := []string{"guess 0", "guess 1", "guess 2", "guess 3", "guess 4", "guess 5"}
	together := mazeOf(map[string]room{"start": {exits: []string{"few", "many"}}, "few": {scores: []int{1, 1}}, "many": {scores: []int{9, 9}}})
	together.sides = []int{0, 0}
	for name, c := range map[string]struct {
		*maze
		work int
		want string
	}{
		"it cannot see a die that is face down": {mazeOf(map[string]room{"start": {exits: []string{"dark", "draw"}}, "dark": {exits: guesses}}), 5000, "draw"},
		"an untried move beats a proven loss":   {mazeOf(map[string]room{"start": {exits: []string{"loss", "win"}}}), sampleAndOneMove, "win"},
		"seats on one side play for the score":  {together, 5000, "many"},
	} {
		for seed := range uint64(10) {
			if move := best(t, c.search(t, seed), c.work); move != c.want {
				t.Errorf("%s: with seed %d it goes to %s", name, seed, move)
			}
		}
	}
}

const sampleAndOneMove = 5

func TestARepetitionThatCanBeForcedIsADraw(t *testing.T) {
	m := mazeOf(map[string]room{
		"start": {exits: []string{"theirs", "loss"}}, "theirs": {seat: 1, exits: []string{"ours", "win"}}, "ours": {exits: []string{"theirs", "loss"}},
	})
	for seed := range uint64(10) {
		values, err := m.search(t, seed).Compare(t.Context(), []string{"theirs"}, 20_000)
		if err != nil || values[0][0] < 0.45 || values[0][0] > 0.55 {
			t.Errorf("with seed %d it is worth %v (%v)", seed, values, err)
		}
	}
}

func TestAWideDecisionPaysForItsWidth(t *testing.T) {
	m := mazeOf(map[string]room{"start": {exits: slices.Repeat([]string{"draw"}, 10_000)}})
	if best(t, m.search(t, 1), 60_000); m.applied > 1000 {
		t.Errorf("it looked over all 10,000 moves %d times", m.applied)
	}
}
