package testgames

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/understudy-games/understudy/pkg/game"
)

// climbRanks has a letter for each rank, from the lowest.
const climbRanks = "6789TJQKA"

// Climb is a shedding game with 36 cards, all dealt. The leader plays one to four
// cards of a rank. Each seat in turn plays as many of a higher rank, or passes and
// sits out until the next lead, which falls to the last seat left. The game ends when
// a hand is empty, and the fewer cards a seat then holds, the better.
var Climb game.Game = &rules[*ClimbView]{
	id: "climb", variants: []game.Variant{{ID: "three", Seats: 3}, {ID: "four", Seats: 4}}, lowWins: true,
	start: func(seats int, rng *rand.Rand) *ClimbView {
		v := &ClimbView{}
		for range seats {
			v.Seats = append(v.Seats, &ClimbView_Seat{CardCount: uint32(4 * len(climbRanks) / seats)})
		}
		dealClimb(v, game.Spectator, rng)
		return v
	},
	moves: func(v *ClimbView) (_ int, moves []string) {
		if slices.ContainsFunc(v.Seats, func(s *ClimbView_Seat) bool { return s.CardCount == 0 }) {
			return 0, nil
		}
		if v.ToBeat != nil {
			moves = append(moves, "pass")
		}
		cards := v.Seats[v.ActiveSeat].Cards
		for i, rank := range cards {
			size := 1 + i - slices.Index(cards, rank)
			if v.ToBeat == nil || rank > v.ToBeat.Rank && size == int(v.ToBeat.Size) {
				moves = append(moves, strings.Repeat(climbRanks[rank-1:rank], size))
			}
		}
		return int(v.ActiveSeat), moves
	},
	play: func(v *ClimbView, move string, _ game.Chance) []int32 {
		if s := v.Seats[v.ActiveSeat]; move == "pass" {
			s.Passed = true
		} else {
			rank, size := ClimbView_Rank(1+strings.IndexByte(climbRanks, move[0])), len(move)
			at := slices.Index(s.Cards, rank)
			v.Discards = append(v.Discards, s.Cards[at:at+size]...)
			s.Cards, s.CardCount = slices.Delete(s.Cards, at, at+size), s.CardCount-uint32(size)
			v.ToBeat = &ClimbView_Set{Rank: rank, Size: uint32(size), PlayedBy: v.ActiveSeat}
		}
		for out := true; out; out = v.Seats[v.ActiveSeat].Passed {
			v.ActiveSeat = (v.ActiveSeat + 1) % uint32(len(v.Seats))
		}
		if v.ActiveSeat == v.ToBeat.PlayedBy {
			v.ToBeat = nil
			for _, s := range v.Seats {
				s.Passed = false
			}
		}
		return nil
	},
	scores: func(v *ClimbView) (scores []int) {
		for _, s := range v.Seats {
			scores = append(scores, int(s.CardCount))
		}
		return scores
	},
	hide: func(v *ClimbView, viewer int) {
		for seat, s := range v.Seats {
			if seat != viewer {
				s.Cards = nil
			}
		}
	},
	imagine: dealClimb,
}

// dealClimb gives all but one seat their cards from those that it has not seen.
func dealClimb(v *ClimbView, but int, rng *rand.Rand) {
	known := v.Discards
	if but >= 0 {
		known = slices.Concat(known, v.Seats[but].Cards)
	}
	var seen [1 + len(climbRanks)]int
	for _, rank := range known {
		seen[rank]++
	}
	unseen := make([]ClimbView_Rank, 0, 4*len(climbRanks))
	for rank := ClimbView_RANK_SIX; rank <= ClimbView_RANK_ACE; rank++ {
		for range 4 - seen[rank] {
			unseen = append(unseen, rank)
		}
	}
	rng.Shuffle(len(unseen), func(i, j int) { unseen[i], unseen[j] = unseen[j], unseen[i] })
	for seat, s := range v.Seats {
		if seat != but {
			s.Cards, unseen = unseen[:s.CardCount:s.CardCount], unseen[s.CardCount:]
			slices.Sort(s.Cards)
		}
	}
}
