package search

import (
	"slices"

	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/pkg/game"
)

// MostSeats is the most seats that a variant may have.
const MostSeats = 6

// Values holds, for each seat, how well a game goes for it, from 0 to 1.
type Values [MostSeats]float32

func (v *Values) add(other Values, weight float32) {
	for seat := range v {
		v[seat] += float32(weight * other[seat])
	}
}

func (v Values) minus(other Values) Values {
	v.add(other, -1)
	return v
}

const (
	// marginShare is the part of a value that comes from the scores. It tells
	// apart moves that all win or all lose, and is less noisy than the result.
	marginShare = 0.25
	// placeShare is the part of a result that comes from the rank, not the win.
	placeShare = 0.2
	// leastWin is a value that only a win can have.
	leastWin = 0.85
)

// A Goal says what the seats play for.
type Goal struct {
	variant       game.Variant
	allButLastWin bool
	// together says that all seats are one side, whose scores no rank can explain.
	together, lowScoresWin bool
	// Scoring is what the games so far have shown of the scores.
	Scoring Scoring
}

// Scoring describes a game's scores as finished games show them. A game need not
// say whether high or low scores win, and its scores may not decide at all.
type Scoring struct {
	// Agreed counts the pairs of seats in which the higher score ranked better,
	// less those in which it ranked worse, among Pairs.
	Agreed, Pairs int
	// Lead is the sum of the Leads leads that were not zero, without their signs.
	Lead  float32
	Leads int
}

// Sound reports whether the numbers could come from games.
func (s Scoring) Sound() bool { return s.Leads == 0 || s.Leads > 0 && s.Lead >= float32(s.Leads)/100 }

// NewGoal returns the goal of a variant, with nothing yet known of its scores.
func NewGoal(info game.Info, variant game.Variant) Goal {
	g := Goal{variant: variant, allButLastWin: info.AllButLastWin, together: true, lowScoresWin: info.LowScoresWin}
	for seat := range variant.Seats {
		g.together = g.together && variant.Side(seat) == variant.Side(0)
	}
	return g
}

// won returns the value from which no better move need be looked for.
func (g *Goal) won() float32 {
	if g.together {
		return 1
	}
	return leastWin
}

// Note learns from a finished game what its scores mean.
func (g *Goal) Note(o *game.Outcome) {
	if o == nil || len(o.Scores) != g.variant.Seats || len(o.Ranks) != g.variant.Seats {
		return
	}
	s := &g.Scoring
	for seat := range g.variant.Seats {
		for other := range seat {
			if higher, better := o.Scores[seat]-o.Scores[other], o.Ranks[other]-o.Ranks[seat]; higher != 0 && better != 0 {
				s.Pairs++
				if s.Agreed++; (higher > 0) != (better > 0) {
					s.Agreed -= 2
				}
			}
		}
	}
	if lead := g.rawLead(o.Scores, 0); lead != 0 {
		s.Lead += portable.Abs(lead)
		s.Leads++
	}
}

// Lead returns how far a seat's side is ahead of the others, where 1 is a usual
// lead at the end. It is 0 if scores do not tell who wins.
func (g *Goal) Lead(scores []int, seat int) float32 {
	s := g.Scoring
	if g.together {
		s.Agreed, s.Pairs = 1-2*oneIf(g.lowScoresWin), 1
	}
	if len(scores) != g.variant.Seats || s.Leads == 0 || 2*max(s.Agreed, -s.Agreed) <= s.Pairs {
		return 0
	}
	lead := g.rawLead(scores, seat) / (s.Lead / float32(s.Leads))
	if s.Agreed < 0 {
		return -lead
	}
	return lead
}

func (g *Goal) rawLead(scores []int, seat int) float32 {
	var ours, theirs, friends int
	for other, score := range scores {
		if g.variant.Side(other) == g.variant.Side(seat) {
			ours, friends = ours+score, friends+1
		} else {
			theirs += score
		}
	}
	return float32(ours)/float32(friends) - float32(theirs)/float32(max(1, len(scores)-friends))
}

// leadValue maps a lead to a value.
func leadValue(lead float32) float32 { return 0.5 + float32(lead/(1+portable.Abs(lead))/2) }

// Values rates a finished game. A game that was given up, with no outcome, is a draw.
func (g *Goal) Values(o *game.Outcome) (values Values) {
	if o == nil {
		o = &game.Outcome{}
	}
	for seat := range g.variant.Seats {
		result := g.result(o, seat)
		values[seat] = result
		if len(o.Scores) > 0 {
			values[seat] += float32(marginShare * (leadValue(g.Lead(o.Scores, seat)) - result))
		}
	}
	return values
}

// result is mostly a seat's share of the win, and in part its place.
func (g *Goal) result(o *game.Outcome, seat int) float32 {
	if len(o.Ranks) != g.variant.Seats {
		return 0.5
	}
	if g.together { // All win or lose against the game.
		return float32(min(1, len(o.Winners)))
	}
	var opponents, behind, level, friends float32
	for other, rank := range o.Ranks {
		if g.variant.Side(other) == g.variant.Side(seat) {
			friends++
			continue
		}
		opponents++
		if rank > o.Ranks[seat] {
			behind++
		} else if rank == o.Ranks[seat] {
			level++
		}
	}
	var win float32
	switch {
	case g.allButLastWin && (behind > 0 || slices.Contains(o.Winners, seat)):
		win = 1
	case g.allButLastWin:
		win = level / (level + friends)
	case behind+level == opponents:
		win = friends / (level + friends)
	}
	return win + float32(placeShare*((behind+float32(level/2))/opponents-win))
}
