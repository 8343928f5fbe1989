package train

import (
	"errors"
	"math/rand/v2"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/understudy-games/understudy/internal/general/feature"
	"github.com/understudy-games/understudy/internal/general/search"
	"github.com/understudy-games/understudy/pkg/game"
)

// A study is what random games show of a game.
type study struct {
	sightings []feature.Sighting
	goal      search.Goal
	// hides says that some seat's view leaves out part of the state, and draws that
	// some move draws chance.
	hides, draws bool
	// keepsScore says that there are scores before the end.
	keepsScore bool
	// scoresOften says that the scores change with many of the moves.
	scoresOften bool
	// brief and long say that a seat has at most briefGame choices in a game, on
	// average, and more than longGame.
	brief, long bool
	// longest is the most moves in one game.
	longest int
	// midgame is a sighting from the middle of a game.
	midgame feature.Sighting
}

const (
	leastStudyGames = 8
	briefGame       = 16
	longGame        = 80
	studyGames      = 300
	studyMoves      = 12_000
)

func studyGame(rules game.Game, variant game.Variant, rng *rand.Rand, late func() bool) (study, error) {
	s := study{goal: search.NewGoal(rules.Info(), variant)}
	games, moves, choices, scorings := 0, 0, 0, 0
	for ; games < studyGames && moves < studyMoves && (games < leastStudyGames || !late()); games++ {
		dice := &game.Dice{Seed: game.SeedOf(rng.Uint64())}
		var last *feature.Sighting
		var scores []int
		before := moves
		after := func(state game.State) {
			if last != nil {
				last.After = state.View(last.Seat)
				s.sightings = append(s.sightings, *last)
			}
		}
		end, err := playOut(rules, variant.ID, longestGame, rng, dice, func(state game.State, seat int, legal game.Moves) (string, error) {
			if after(state); len(legal.List) > 1 {
				choices++
			}
			last = &feature.Sighting{Seat: seat, Move: legal.List[rng.IntN(len(legal.List))], Before: state.View(seat)}
			if now := game.StandingsOf(state).Scores; !slices.Equal(now, scores) {
				s.keepsScore, scores, scorings = true, slices.Clone(now), scorings+1
			}
			if moves++; s.hides || moves > studyMoves/10 {
				return last.Move, nil
			}
			var err error
			s.hides, err = samplesVary(rules, variant.ID, seat, last.Before, rng)
			return last.Move, err
		})
		if err != nil {
			return s, err
		}
		after(end)
		s.longest = max(s.longest, moves-before)
		s.draws = s.draws || len(dice.Drawn) > 0
		s.goal.Note(end.Outcome())
	}
	if len(s.sightings) == 0 {
		return s, errors.New("the game is over as soon as it starts")
	}
	s.brief, s.long = choices <= briefGame*games*variant.Seats, choices > longGame*games*variant.Seats
	s.scoresOften, s.midgame = 10*scorings > moves, s.sightings[moves/games/2]
	return s, nil
}

func samplesVary(rules game.Game, variant string, seat int, view proto.Message, rng *rand.Rand) (bool, error) {
	var saved [2][]byte
	for i := range saved {
		state, err := rules.Sample(variant, seat, view, rng)
		if err != nil {
			return false, err
		}
		saved[i] = state.Save()
	}
	return !slices.Equal(saved[0], saved[1]), nil
}
