package feature

import "github.com/understudy-games/understudy/internal/general/portable"

// A relation is the tokens of one field and scope, which moves and other fields are set against.
type relation struct {
	*node
	name   uint64
	owner  int
	tokens []token
	// amounts, if set, says how much lies at each of the cells.
	amounts []token
	// cells and numbers say which kinds of token there are.
	cells, numbers bool
}

// recent is how much of a history is related.
const recent = 3

// mostRelations bounds the work for each move.
const mostRelations = 32

// index gathers the groups that moves are set against.
func (r *Reader) index() {
	r.related, r.grids, r.boards, r.opennessKnown = r.related[:0], r.grids[:0], r.boards[:0], false
	r.entries = r.entries[:0]
	for i := range r.groups {
		g := &r.groups[i]
		tokens := r.of(g)
		switch b := g.Board; {
		case g.word != 0 && g.Length == 1 && len(tokens) == 1 && g.children == nil:
			r.entries = append(r.entries, *g)
		case b != nil && len(tokens) != g.Length:
		case b != nil && b.Naming != nil && b.Naming.Owner == g.owner:
			r.grids = append(r.grids, *g)
		case b != nil && b.Places != nil:
			r.boards = append(r.boards, *g)
		case b != nil || len(tokens) == 0 || g.children != nil || len(r.related) == mostRelations:
		case tokens[0].isNumber && tokens[0].text == "" && g.Largest <= 1:
		default:
			if g.History {
				tokens = tokens[max(0, len(tokens)-recent):]
			}
			rel := relation{node: g.node, name: g.name(), owner: g.owner, tokens: tokens}
			for j := range tokens {
				t := &tokens[j]
				if t.head == 0 {
					t.parse()
				}
				rel.cells, rel.numbers = rel.cells || t.isCell, rel.numbers || t.isNumber
			}
			if next := r.groups[min(i+1, len(r.groups)-1)]; rel.cells && g.inEntry && next.inEntry && next.to-next.from == len(tokens) && r.tokens[next.from].isNumber {
				rel.amounts = r.of(&next)
			}
			r.related = append(r.related, rel)
		}
	}
}

// mostAnchors bounds the fields of words that all others are set against.
const mostAnchors = 3

// across sets fields against each other: on a grid by the distances between their
// cells, by the words that share a part with a single one, as cards do with a trump,
// and by numbers that are of one kind.
func (r *Reader) across(l *list) {
	anchors := 0
	for i := range r.related {
		a := &r.related[i]
		onGrid := a.cells && len(r.grids) > 0
		if a.History {
			continue
		}
		if a.Length == 1 && !a.Seat {
			r.lookUp(l, a.name, &a.tokens[0])
			r.pick(l, a)
		}
		if onGrid {
			g := grid{r.grids[0].Board, r.of(&r.grids[0])}
			r.findOpenness(g)
			l.spread(a.name, a, func(t *token) int { return g.lookUp(r.openness, t) })
		}
		anchor := !onGrid && a.Length == 1 && !a.numbers && anchors < mostAnchors
		if anchor {
			anchors++
		} else if !onGrid && (!a.numbers || a.Seat || len(a.tokens) > 2) {
			continue
		}
		for j := range r.related {
			switch b := &r.related[j]; {
			case i == j || a.numbers != b.numbers || b.History:
			case a.numbers:
				l.compare(a, b)
			case anchor:
				l.shared(portable.Mix(a.name, b.name), &a.tokens[0], b.tokens)
			case b.cells && (a.Length != 1 || b.Length == 1 && j > i):
				l.spread(portable.Mix(a.name, b.name), a, b.distance)
			}
		}
	}
}

// lookUp adds what each map holds under a word, such as the price of the good on sale.
func (r *Reader) lookUp(l *list, name uint64, word *token) {
	for i := range r.entries {
		if g := &r.entries[i]; g.word == word.hash {
			r.single(l, g.Field, portable.Mix(name, g.key+g.outer), &r.tokens[g.from])
		}
	}
}

// pick is [Reader.lookUp] for a single number, in the lists that are as long as it runs high.
func (r *Reader) pick(l *list, a *relation) {
	for i := 0; i < len(r.related) && a.numbers && a.Largest > 1; i++ {
		b := &r.related[i]
		// The number counts from 0, or from 1 as enums do.
		first := a.Largest + 1 - b.Length
		if at := int(a.tokens[0].number) - first; (first == 0 || first == 1) && b.Length > 1 && at >= 0 && at < len(b.tokens) {
			r.single(l, b.Field, portable.Mix(a.name, b.name), &b.tokens[at])
		}
	}
}

// compare sets a field of one or two numbers against the same field of another
// seat, or against a list of numbers that run as high.
func (l *list) compare(a, b *relation) {
	switch name := portable.Mix(a.name, b.name); {
	case a.node == b.node:
		if a.Length == 1 && a.owner == 0 && b.owner != 0 {
			step := int32(1 + a.Largest/40)
			l.flag(name, kindAbove, uint64(min(max((a.tokens[0].number-b.tokens[0].number)/step, -12), 12)))
		}
	case b.Length != 1 && a.Largest == b.Largest:
		for i := range a.tokens {
			equal, beside := 0, 0
			for j := range b.tokens {
				switch b.tokens[j].number - a.tokens[i].number {
				case 0:
					equal++
				case -1:
					beside |= 1
				case 1:
					beside |= 2
				}
			}
			l.flag(name, kindEqual, uint64(min(equal, 6)))
			if beside != 0 {
				l.flag(name, kindBeside, uint64(beside))
			}
		}
	}
}

func (l *list) shared(name uint64, anchor *token, tokens []token) {
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.head == 0:
		case t.tail == anchor.tail || t.tail == anchor.hash:
			l.flag(name, kindSameTail, uint64(t.head))
		case t.head == anchor.head || t.head == anchor.hash:
			l.flag(name, kindSameHead, uint64(t.tail))
		}
	}
}

// spread adds how many of a field's cells lie at each distance from something.
func (l *list) spread(name uint64, rel *relation, distance func(*token) int) {
	var counts [farthest + 1]float32
	var near float32
	for i := range rel.tokens {
		if rel.tokens[i].isCell {
			steps, amount := min(distance(&rel.tokens[i]), farthest), float32(1)
			if rel.amounts != nil {
				amount = float32(min(max(rel.amounts[i].number, 0), 8))
			}
			counts[steps], near = counts[steps]+amount, near+float32(amount*float32(farthest-steps))/farthest
		}
	}
	for steps, count := range counts[:4] {
		if count > 0 {
			l.amount(name, kindDistance, uint64(steps), min(count, 4)/2)
		}
	}
	l.amount(name, kindNearer, 0, min(near/2, 6))
}

// farthest is the distance from which all are alike.
const farthest = 10

// distance returns how many steps of a chess king lead to the nearest cell.
func (rel *relation) distance(t *token) int {
	least := 1 << 20
	for i := range rel.tokens {
		if other := &rel.tokens[i]; other.isCell {
			dx, dy := int(other.letter-t.letter), int(other.number-t.number)
			least = min(least, max(dx, -dx, dy, -dy))
		}
	}
	return least
}
