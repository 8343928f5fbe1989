// Package testgames has small games that differ in kind, to test and measure the
// general bot on. Each keeps its whole state in a message of its view's type.
package testgames

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"

	"google.golang.org/protobuf/proto"

	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/pkg/game"
)

// All returns the games. Crossing, Climb and Ropes played no part in the design of the bot's features.
func All() []game.Game {
	return []game.Game{FourInARow, Tricks, Dice, Liar, Thanks, Kalah, Boxes, Dominoes, Crossing, Climb, Ropes, Auction}
}

// rules are what one game has of its own.
type rules[M proto.Message] struct {
	id       string
	variants []game.Variant
	start    func(seats int, rng *rand.Rand) M
	// moves returns the seat to move and its moves, and none when the game is over.
	moves func(M) (int, []string)
	// play makes a legal move, and returns what it shows.
	play func(M, string, game.Chance) []int32
	// scores holds the results, of which the highest wins unless lowWins.
	scores  func(M) []int
	lowWins bool
	// running makes the scores known during the game.
	running bool
	// hide clears what a viewer may not see, and imagine draws it afresh. Both may be nil.
	hide    func(m M, viewer int)
	imagine func(m M, viewer int, rng *rand.Rand)
}

var twoSeats = []game.Variant{{ID: "two", Seats: 2}}

func (r *rules[M]) empty() M {
	var none M
	return none.ProtoReflect().New().Interface().(M)
}

// Info does not say that low scores win, as a game need not.
func (r *rules[M]) Info() game.Info {
	return game.Info{ID: r.id, Name: r.id, RulesVersion: 1, Variants: r.variants, View: r.empty(), Effects: &Shown{}}
}

// Start gives the seed of what it drew as the deal.
func (r *rules[M]) Start(variant, setup string, rng *rand.Rand) (game.State, string, error) {
	v, err := r.Info().Variant(variant)
	if err != nil {
		return nil, "", err
	}
	if setup == "" && rng != nil {
		setup = strconv.FormatUint(rng.Uint64(), 10)
	}
	source := rand.NewPCG(portable.Hash(setup), 0)
	unused := *source
	state := r.stateOf(r.start(v.Seats, rand.New(source)))
	if *source == unused {
		setup = ""
	}
	return state, setup, nil
}

func (r *rules[M]) Load(_ string, data []byte) (game.State, error) {
	m := r.empty()
	if err := proto.Unmarshal(data, m); err != nil {
		return nil, err
	}
	return r.stateOf(m), nil
}

func (r *rules[M]) Sample(_ string, viewer int, view proto.Message, rng *rand.Rand) (game.State, error) {
	m, ok := view.(M)
	if !ok || proto.Size(m) == 0 {
		return nil, errors.New("not a view of " + r.id)
	}
	if m = proto.CloneOf(m); r.imagine != nil {
		r.imagine(m, viewer, rng)
	}
	return r.stateOf(m), nil
}

func (r *rules[M]) stateOf(m M) game.State {
	s := &state[M]{rules: r, m: m}
	if s.seat, s.legal = r.moves(m); r.running {
		return scorekeeper[M]{s}
	}
	return s
}

type state[M proto.Message] struct {
	*rules[M]
	m     M
	seat  int
	legal []string
}

func (s *state[M]) ToMove() []int {
	if len(s.legal) == 0 {
		return nil
	}
	return []int{s.seat}
}

func (s *state[M]) Legal(seat int) game.Moves {
	if seat != s.seat || len(s.legal) == 0 {
		return game.Moves{}
	}
	return game.Moves{List: s.legal, Default: s.legal[0]}
}

func (s *state[M]) Apply(seat int, move string, chance game.Chance) (game.Played, error) {
	if seat != s.seat || !slices.Contains(s.legal, move) {
		return game.Played{}, game.Refuse("illegal", "%s is not a move now", game.Quote(move))
	}
	played := game.Played{Move: move}
	if shown := s.play(s.m, move, chance); shown != nil {
		played.Effects = &Shown{Numbers: slices.Clone(shown)}
	}
	s.seat, s.legal = s.moves(s.m)
	return played, nil
}

func (s *state[M]) View(viewer int) proto.Message {
	view := proto.CloneOf(s.m)
	if s.hide != nil {
		s.hide(view, viewer)
	}
	return view
}

func (s *state[M]) Outcome() *game.Outcome {
	if len(s.legal) > 0 {
		return nil
	}
	o := &game.Outcome{Reason: "over", Scores: s.scores(s.m)}
	variant := s.variants[slices.IndexFunc(s.variants, func(v game.Variant) bool { return v.Seats == len(o.Scores) })]
	for seat, score := range o.Scores {
		rank := 1
		for other, theirs := range o.Scores {
			// A side counts once, by the seat that has its number.
			if variant.Side(other) == other && theirs != score && (theirs < score) == s.lowWins {
				rank++
			}
		}
		if o.Ranks = append(o.Ranks, rank); rank == 1 {
			o.Winners = append(o.Winners, seat)
		}
	}
	if len(o.Winners) == len(o.Scores) {
		o.Winners = nil
	}
	return o
}

func (s *state[M]) Save() []byte {
	data, _ := proto.MarshalOptions{Deterministic: true}.Marshal(s.m) // Its texts are ASCII.
	return data
}

type scorekeeper[M proto.Message] struct{ *state[M] }

func (s scorekeeper[M]) Standings() game.Standings { return game.Standings{Scores: s.scores(s.m)} }
