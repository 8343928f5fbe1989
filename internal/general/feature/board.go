package feature

import "slices"

const (
	// mostHeaps is the longest list whose numbers are taken for amounts, not kinds of piece.
	mostHeaps    = 32
	fewKinds     = 24
	deepestStack = 6
)

// board adds a list whose entries are places.
func (l *list) board(g *group, tokens []token) {
	name := g.name()
	for j := range tokens {
		switch t := &tokens[j]; {
		case t.isNumber && g.Largest > 4 && g.Length <= mostHeaps:
			l.number(key(name, kindAt, uint64(j)), t.number, g.Largest)
		case t.hash == g.Board.Usual[j]:
		case g.Board.Kinds <= fewKinds || t.text == "":
			l.flag(key(name, kindAt, uint64(j)), kindWord, uint64(t.hash))
		case g.Board.Naming == nil: // Of many kinds of piece, each is too rare in any one place.
			l.flag(key(name, kindAt, uint64(j)), kindHead, uint64(t.text[0]))
			if len(t.text) > 1 {
				l.flag(key(name, kindAt, uint64(j)), kindTail, uint64(t.text[0])<<8|uint64(t.text[1]))
			}
		}
	}
	if g.Board.Symbols != nil {
		l.patterns(name, g.Board, tokens)
		return
	}
	from := len(*l)
	for j := range tokens {
		if t := &tokens[j]; t.hash != g.Board.Usual[j] {
			l.amount(name, kindWord, uint64(t.hash), 0.5)
			if len(t.text) > 1 {
				l.amount(name, kindHead, uint64(t.text[0]), 0.5)
				l.amount(name+uint64(t.text[0]), kindTail, uint64(t.text[1]), 0.5)
			}
			// A longer word may be a stack, in which it matters what lies on what.
			for k := 2; g.Board.Naming == nil && k < min(len(t.text), deepestStack); k++ {
				l.amount(name+uint64(t.text[0]), kindRay, uint64(k)<<16|uint64(t.text[k-1])<<8|uint64(t.text[k]), 0.5)
			}
		}
	}
	l.merge(from)
}

const (
	// mostSymbols is how many kinds of cell a grid may have, for its patterns to be learned.
	mostSymbols = 5
	// mostPlaced is how many cells it may have, for each pattern to be learned in each place.
	mostPlaced  = 81
	allPatterns = mostSymbols * mostSymbols * mostSymbols * mostSymbols
)

// shapes are the four cells of each kind of pattern, as steps from its top left corner.
var shapes = [...][4][2]int{
	{{0, 0}, {1, 0}, {2, 0}, {3, 0}},
	{{0, 0}, {0, 1}, {0, 2}, {0, 3}},
	{{0, 0}, {1, 1}, {2, 2}, {3, 3}},
	{{3, 0}, {2, 1}, {1, 2}, {0, 3}},
	{{0, 0}, {1, 0}, {0, 1}, {1, 1}},
}

// patterns counts what stands in every four cells in a line or a square, so that
// what is learned in one place is known in all.
func (l *list) patterns(name uint64, b *Board, tokens []token) {
	var cells [mostEntries]uint8
	var symbols [mostSymbols]int
	for i := range tokens {
		cells[i] = uint8(max(0, slices.Index(b.Symbols, tokens[i].hash)))
		symbols[cells[i]]++
	}
	for symbol, count := range symbols[:len(b.Symbols)] {
		l.amount(name, kindCount, uint64(symbol), 4*float32(count)/float32(len(tokens)))
	}
	width, height, n := b.Width, len(tokens)/b.Width, len(b.Symbols)
	var lines, squares [allPatterns]uint16
	for kind, s := range shapes {
		square := kind == len(shapes)-1
		if square && !b.Placed {
			break
		}
		to := func(i int) int { return s[i][1]*width + s[i][0] }
		for y := range height - s[3][1] {
			for at := y * width; at < (y+1)*width-max(s[0][0], s[3][0]); at++ {
				p, q, r, t := int(cells[at+to(0)]), int(cells[at+to(1)]), int(cells[at+to(2)]), int(cells[at+to(3)])
				pattern := ((p*n+q)*n+r)*n + t
				if square {
					squares[pattern]++
				} else { // A line reads the same from either end.
					lines[min(pattern, ((t*n+r)*n+q)*n+p)]++
				}
				// The first symbol is the commonest. Patterns with fewer pieces cost more than they tell.
				if b.Placed && min(p, 1)+min(q, 1)+min(r, 1)+min(t, 1) >= 3 {
					l.flag(name+uint64(kind)<<32, kindLine, uint64(allPatterns*(at+1)+pattern))
				}
			}
		}
	}
	for pattern := range n * n * n * n {
		if count := lines[pattern]; count > 0 {
			l.amount(name, kindLine, uint64(pattern), 4*float32(count)/float32(count+3))
		}
		if count := squares[pattern]; count > 0 {
			l.amount(name, kindCorner, uint64(pattern), 4*float32(count)/float32(count+3))
		}
	}
}
