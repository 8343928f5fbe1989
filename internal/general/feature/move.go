package feature

import "github.com/understudy-games/understudy/pkg/game"

// Move appends the features of the ith legal move: what it says, and how that
// relates to the view. [Reader.View] comes first.
func (r *Reader) Move(features []Feature, legal game.Moves, i int) []Feature {
	l, move := (*list)(&features), legal.List[i]
	tokens, shape := parseMove(r.moveTokens[:0], move)
	r.moveTokens = tokens
	l.flag(0, kindShape, shape)
	if move == legal.Default {
		l.flag(shape, kindDefault, 0)
	}
	var first, last *token
	for j := range tokens {
		if t := &tokens[j]; t.isCell && len(r.grids) > 0 {
			if last = t; first == nil {
				first = t
			}
		}
	}
	if last != nil {
		// Moves with longer routes are rarer, and have much in common with short ones.
		var kind uint64
		if !tokens[0].isCell {
			kind = uint64(tokens[0].hash)
		}
		if end := move[len(move)-1]; !isDigit(end) {
			kind += uint64(end)
		}
		r.cells(l, kind, first, last)
		l.flag(kind, kindAt, uint64(last.hash))
		return features
	}
	l.flag(0, kindMove, uint64(hashOf(move)))
	l.flag(uint64(r.viewer+1), kindMove, uint64(hashOf(move)))
	l.flag(shape, kindOrder, uint64(min(i, 3)+4*min(len(legal.List)-1-i, 3)))
	for j := range r.boards {
		l.places(&r.boards[j], r.of(&r.boards[j]), shape, move, tokens)
	}
	for j := range tokens {
		t, name := &tokens[j], key(shape, kindAt, uint64(j))
		if l.word(&Field{}, name, t); t.isNumber {
			l.amount(name, kindAmount, 0, min(float32(t.number)/8, 4))
			// What is learned of one bid goes for those near it.
			for span := int32(2); span <= 64 && int(span) < len(legal.List); span *= 2 {
				l.flag(name+uint64(span)<<8, kindRough, uint64((t.number+span/4)/span))
			}
		}
		r.lookUp(l, name, t)
		for k := range r.related {
			l.relate(key(name, kindAt, r.related[k].name), t, &r.related[k])
		}
	}
	return features
}

// relate sets a token of a move against a field.
func (l *list) relate(name uint64, t *token, rel *relation) {
	var equal, heads, tails, above int
	for i := range rel.tokens {
		switch other := &rel.tokens[i]; {
		case other.hash == t.hash:
			equal++
		case t.isNumber && other.isNumber && other.number > t.number:
			above++
		case t.head == 0:
		case other.head == t.head || other.hash == t.head:
			// Which of two cards of a suit is the higher is learned pair by pair.
			heads++
			l.flag(name+uint64(t.tail), kindSameHead, uint64(other.tail))
		case other.tail == t.tail || other.hash == t.tail:
			tails++
			l.flag(name+uint64(t.head), kindSameTail, uint64(other.head))
		}
	}
	for kind, count := range [...]int{equal, heads, tails} {
		if count > 0 {
			l.flag(name, kindEqual+uint64(kind), uint64(min(count, 6)))
		}
	}
	// The first card of a trick and the top one of a pile matter more than the rest.
	if last := len(rel.tokens) - 1; last > 0 && equal == 0 && heads+tails > 0 {
		for end, other := range [...]*token{&rel.tokens[0], &rel.tokens[last]} {
			if other.head == t.head {
				l.flag(name, kindLast, uint64(end))
			} else if other.tail == t.tail {
				l.flag(name, kindLast, uint64(2+end))
			}
		}
	}
	switch {
	case !t.isNumber || !rel.numbers:
	case len(rel.tokens) == 1:
		l.flag(name, kindNearer, uint64(min(max(t.number-rel.tokens[0].number, -4), 4)))
	default:
		l.flag(name, kindAbove, uint64(min(above, 6)))
	}
	// A number may also be a place in a list, counted from 0 or from 1.
	for first := range int32(2) {
		if i := int(t.number - first); t.isNumber && len(rel.tokens) > 1 && i >= 0 && i < len(rel.tokens) {
			l.flag(name+uint64(first)<<8, kindContent, uint64(rel.tokens[i].hash))
		}
	}
}

// places adds what lies at the places of a board that a move names, and around the last of them.
func (l *list) places(g *group, cells []token, shape uint64, move string, tokens []token) {
	last := -1
	at := func(i int, word uint32) {
		place, ok := g.Board.Places[word]
		if !ok {
			return
		}
		content := uint64(cells[place].hash)
		if last = place; g.Board.Kinds > fewKinds && cells[place].text != "" {
			content = uint64(cells[place].text[0])<<8 | uint64(len(cells[place].text))
		}
		l.flag(key(g.name(), shape, uint64(i)), kindContent, content)
		l.flag(key(g.name(), uint64(i), uint64(place)), kindContent, content)
	}
	for i := range tokens {
		at(i, tokens[i].hash)
	}
	if last < 0 {
		at(0, hashOf(move))
	}
	if width := g.Board.Width; last >= 0 && width > 0 && g.Board.Kinds <= fewKinds {
		grid{g.Board, cells}.around(l, g.name(), shape, last%width, last/width)
	}
}
