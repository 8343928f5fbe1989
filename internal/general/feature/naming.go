package feature

import (
	"cmp"
	"iter"
	"slices"
)

// A change is what one move did to one board.
type change struct {
	group
	move     string
	words    []token
	old, now grid
}

func changes(schema *Schema, sightings []Sighting) iter.Seq[change] {
	return func(yield func(change) bool) {
		before, after := schema.NewReader(), schema.NewReader()
		for _, s := range sightings {
			before.Read(s.Before, s.Seat)
			after.Read(s.After, s.Seat)
			words, _ := parseMove(nil, s.Move)
			for _, g := range before.groups {
				if g.Board == nil || g.to-g.from != g.Length {
					continue
				}
				i := slices.IndexFunc(after.groups, func(other group) bool { return other.name() == g.name() && other.to-other.from == g.Length })
				if i >= 0 && !slices.Equal(before.of(&g), after.of(&after.groups[i])) &&
					!yield(change{g, s.Move, words, grid{g.Board, before.of(&g)}, grid{g.Board, after.of(&after.groups[i])}}) {
					return
				}
			}
		}
	}
}

// nameCells finds, for each grid, the naming under which a move that changes the
// grid names a cell that changed.
func nameCells(schema *Schema, sightings []Sighting) {
	type trial struct {
		*Board
		Naming
	}
	var trials []trial
	hits, moves := map[trial]int{}, map[*Board]int{}
	for c := range changes(schema, sightings) {
		moves[c.Board]++
		for way := 0; way < 8 && c.Board.Width > 0; way++ {
			t := trial{c.Board, Naming{LetterIsRow: way&1 != 0, LastRowTop: way&2 != 0, FirstNumber: 1 - way>>2, Owner: c.owner}}
			if slices.ContainsFunc(c.words, func(cell token) bool {
				x, y := t.locate(&cell, c.old.height())
				return cell.isCell && c.old.at(x, y) != c.now.at(x, y)
			}) {
				if hits[t]++; hits[t] == 1 {
					trials = append(trials, t)
				}
			}
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(hits[a], hits[b]) })
	for _, t := range trials {
		if 2*hits[t] > moves[t.Board] {
			t.Board.Naming = &t.Naming
		}
	}
}

// namePlaces finds, for each board with no naming, the place that nearly always
// changes when a move has some word in it, or is some text as a whole.
func namePlaces(schema *Schema, sightings []Sighting) {
	type use struct {
		*Board
		word uint32
	}
	uses, hits := map[use]int{}, map[use][]int{}
	for c := range changes(schema, sightings) {
		if c.Board.Naming != nil {
			continue
		}
		words := []uint32{hashOf(c.move)}
		for _, t := range c.words {
			words = append(words, t.hash)
		}
		slices.Sort(words)
		for _, word := range slices.Compact(words) {
			u := use{c.Board, word}
			if uses[u]++; hits[u] == nil {
				hits[u] = make([]int, c.Length)
			}
			for place := range c.Length {
				if c.old.tokens[place].hash != c.now.tokens[place].hash {
					hits[u][place]++
				}
			}
		}
	}
	for u, byPlace := range hits {
		most := slices.Max(byPlace)
		// A word that always changes two places, as a whole step does, names neither.
		if place := slices.Index(byPlace, most); most >= 4 && 10*most >= 9*uses[u] && !slices.Contains(byPlace[place+1:], most) {
			if u.Places == nil {
				u.Places = map[uint32]int{}
			}
			u.Places[u.word] = place
		}
	}
}
