package feature

import (
	"github.com/understudy-games/understudy/internal/general/portable"
)

// View appends the features of the view.
func (r *Reader) View(features []Feature) []Feature {
	l := (*list)(&features)
	l.flag(0, kindBias, 0)
	l.flag(0, kindSeat, uint64(r.viewer))
	for i := range r.groups {
		g := &r.groups[i]
		tokens, name := r.of(g), g.name()
		switch {
		case g.Board != nil && len(tokens) == g.Length:
			l.board(g, tokens)
		case g.Length == 1 && len(tokens) == 1:
			r.single(l, g.Field, name, &tokens[0])
		case g.Length == len(tokens) && g.Length > 0:
			for j := range tokens {
				r.single(l, g.Field, key(name, kindAt, uint64(j)), &tokens[j])
			}
			l.bag(g, tokens)
		default:
			l.collection(g, tokens)
		}
	}
	r.index()
	r.across(l)
	return features
}

// mostOffers is the longest list of moves that is read move by move.
const mostOffers = 12

// Offers appends what the viewer's moves say of a position, if the layout reads them.
// They show mobility and captures, which a net is slow to work out from a board.
func (r *Reader) Offers(features []Feature, moves []string) []Feature {
	if !r.readsOffers {
		return features
	}
	l, name := (*list)(&features), key(portable.Hash(offersPath), kindSeat, uint64(r.viewer))
	l.number(name, int32(len(moves)), 16)
	if len(moves) <= mostOffers {
		for _, move := range moves {
			l.amount(name, kindMove, uint64(hashOf(move)), 0.5)
		}
	}
	return features
}

func (r *Reader) single(l *list, f *Field, name uint64, t *token) {
	if !t.isNumber {
		l.word(f, name, t)
		return
	}
	l.number(name, t.number, f.Largest)
	if f.Seat && t.number >= 0 && int(t.number) < r.seats {
		l.flag(name, kindSeat, uint64(r.fromViewer(int(t.number))))
	}
}

// word adds a token wherever in its list it stands.
func (l *list) word(f *Field, name uint64, t *token) {
	if t.head == 0 {
		t.parse()
	}
	if !f.Varied {
		l.flag(name, kindWord, uint64(t.hash))
	}
	if t.head != 0 {
		l.amount(name, kindHead, uint64(t.head), 0.5)
		if !f.Varied {
			l.amount(name, kindTail, uint64(t.tail), 0.5)
		}
	}
}

// collection adds a list whose length varies, such as a hand.
func (l *list) collection(g *group, tokens []token) {
	name := g.name()
	l.number(key(name, kindCount, 0), int32(len(tokens)), 12)
	if len(tokens) == 0 {
		return
	}
	l.word(g.Field, key(name, kindLast, 0), &tokens[len(tokens)-1])
	if g.History {
		return
	}
	if len(tokens) > 1 {
		l.word(g.Field, key(name, kindAt, 0), &tokens[0])
	}
	l.bag(g, tokens)
}

// bag adds what a list holds, in whatever order.
func (l *list) bag(g *group, tokens []token) {
	name, from, sum := g.name(), len(*l), 0
	for j := range tokens {
		l.word(g.Field, name, &tokens[j])
		sum += int(tokens[j].number)
	}
	l.merge(from)
	// Three of a kind, or a long suit, is more than its parts.
	for i, f := range (*l)[from:] {
		if f.Value > 1 {
			(*l)[from+i].Value = portable.Sqrt(f.Value)
			l.flag(uint64(f.Key), kindCount, uint64(min(2*f.Value, 12)))
			if tokens[0].isNumber {
				l.flag(name, kindEqual, uint64(min(f.Value, 6)))
			}
		}
	}
	if tokens[0].isNumber && g.Largest > 1 {
		l.amount(name, kindAmount, 1, min(max(float32(sum)/float32(2*g.Largest), -4), 4))
	}
}

// merge adds up most of the features from an index on that have the same key, to
// save the net some work.
func (l *list) merge(from int) {
	if len(*l)-from < 2 {
		return
	}
	var recent [128]uint16
	all, kept := (*l)[from:], 0
	for _, f := range all {
		if at := &recent[f.Key%128]; *at != 0 && all[*at-1].Key == f.Key {
			all[*at-1].Value += f.Value
		} else {
			all[kept] = f
			kept++
			*at = uint16(kept)
		}
	}
	*l = (*l)[:from+kept]
}
