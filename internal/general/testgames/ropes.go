package testgames

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/understudy-games/understudy/pkg/game"
)

// Ropes is a game of pushing one's luck on ropes numbered 2 to 12. A seat rolls four
// dice, picks two, and climbs a step on the rope of their sum, using at most two ropes
// in a turn. It then camps, which makes its steps safe, or rolls again: a roll that
// allows no step loses them and ends the turn. A safe step scores its rope's distance
// from 7, but at least 1, and a top scores 5 more. The seats share 24 turns.
var Ropes game.Game = &rules[*RopesView]{
	id: "ropes", variants: []game.Variant{{ID: "two", Seats: 2}, {ID: "three", Seats: 3}, {ID: "four", Seats: 4}}, running: true,
	start: func(seats int, rng *rand.Rand) *RopesView {
		v := &RopesView{TurnsLeft: 24}
		for i, length := range []int32{2, 3, 4, 5, 6, 7, 6, 5, 4, 3, 2} {
			v.Ropes = append(v.Ropes, &Rope{Number: int32(2 + i), Length: length, Camps: make([]int32, seats)})
		}
		rollRopes(v, rng)
		return v
	},
	moves: func(v *RopesView) (int, []string) {
		if v.TurnsLeft == 0 {
			return 0, nil
		}
		var sums [13]bool
		for i, die := range v.Roll {
			for _, other := range v.Roll[:i] {
				sums[die+other] = true
			}
		}
		used := 0
		for _, r := range v.Ropes {
			if r.Climber != nil {
				used++
			}
		}
		moves := make([]string, 0, 12)
		for _, r := range v.Ropes {
			if sums[r.Number] && (used < 2 || r.Climber != nil) && r.height(v.CurrentPlayer) < r.Length {
				number := strconv.Itoa(int(r.Number))
				moves = append(moves, "camp:"+number, "push:"+number)
			}
		}
		if len(moves) == 0 {
			moves = append(moves, "fall")
		}
		return int(v.CurrentPlayer), moves
	},
	play: func(v *RopesView, move string, chance game.Chance) []int32 {
		verb, number, climbs := strings.Cut(move, ":")
		if climbs {
			n, _ := strconv.Atoi(number) // The move is legal.
			height := v.Ropes[n-2].height(v.CurrentPlayer) + 1
			v.Ropes[n-2].Climber = &height
		}
		if verb != "push" {
			for _, r := range v.Ropes {
				if verb == "camp" {
					r.Camps[v.CurrentPlayer] = r.height(v.CurrentPlayer)
				}
				r.Climber = nil
			}
			v.CurrentPlayer, v.TurnsLeft = (v.CurrentPlayer+1)%int32(len(v.Ropes[0].Camps)), v.TurnsLeft-1
		}
		if v.Roll = nil; v.TurnsLeft > 0 {
			rollRopes(v, chance)
		}
		return v.Roll
	},
	scores: func(v *RopesView) []int {
		scores := make([]int, len(v.Ropes[0].Camps))
		for _, r := range v.Ropes {
			for seat, height := range r.Camps {
				if scores[seat] += int(height * max(r.Number-7, 7-r.Number, 1)); height == r.Length {
					scores[seat] += 5
				}
			}
		}
		return scores
	},
}

// height returns where the seat to move is on the rope.
func (r *Rope) height(seat int32) int32 { return max(r.GetClimber(), r.Camps[seat]) }

func rollRopes(v *RopesView, chance game.Chance) {
	v.Roll = make([]int32, 4)
	for i := range v.Roll {
		v.Roll[i] = int32(1 + chance.IntN(6))
	}
}
