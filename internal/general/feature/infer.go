package feature

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// A Sighting is a move with its seat's view before and after.
type Sighting struct {
	Seat          int
	Move          string
	Before, After proto.Message
}

const (
	deepest = 5
	// smallestBoard is the least length of a list whose entries count as places.
	smallestBoard = 9
	// mostWords is how many different words a field may have, to learn each.
	mostWords = 400
	// longestHand is the mean number of words above which a text is a history.
	longestHand = 16
)

// Infer finds the layout of a view from moves of many games. It leaves out the
// fields that ignored names, as in "players.nickname". An open game is one
// with neither chance nor secrets.
func Infer(view proto.Message, seats int, open bool, sightings []Sighting, ignored []string) Layout {
	layout, names := Layout{}, map[string]string{}
	schema := newSchema(view, seats, func(path string, d protoreflect.FieldDescriptor) *Field {
		names[path] = names[path[:max(0, strings.LastIndex(path, "."))]] + "." + string(d.Name())
		if strings.Count(path, ".") == deepest || len(layout) == mostEntries || slices.Contains(ignored, names[path][1:]) {
			return nil
		}
		layout[path] = &Field{}
		return layout[path]
	})

	// The first look finds the lists of messages that keep their length, which are read entry by entry.
	for n, seen := range watch(schema, sightings) {
		if n.descriptor.IsList() && n.children != nil && seen.shortest == seen.longest {
			n.PerSeat, n.Length = seen.longest == seats, seen.longest
		}
	}
	// The second takes every text whole, and decides how to cut it.
	raw := watch(schema, sightings)
	for n, seen := range raw {
		n.PerSeat = n.PerSeat || n.descriptor.IsList() && seen.shortest == seats && seen.longest == seats
		n.Cut = seen.cut()
	}
	hasList := false
	for n, seen := range watch(schema, sightings) {
		seen.describe(n, seats, open, raw[n])
		hasList = hasList || n.Board != nil && raw[n].separators < 2
		if len(seen.words) <= 1 && seen.shortest == seen.longest && seen.texts > 0 {
			delete(layout, n.path) // It never changes. A number might, once play is better than random.
		}
	}
	moves := map[uint32]bool{}
	for _, s := range sightings {
		moves[hashOf(s.Move)] = true
	}
	for n, seen := range raw {
		switch {
		case n.Cut == Whole && seen.characters > 24*seen.tokens:
			delete(layout, n.path)
		case open && hasList && !n.descriptor.IsList() && seen.namesMoves(moves):
			// Beside a board, the moves made or on offer say nothing new.
			delete(layout, n.path)
			if parent := n.path[:max(0, strings.LastIndex(n.path, "."))]; layout[parent] != nil && layout[parent].Length == 0 {
				delete(layout, parent)
			}
		case hasList && n.Board != nil && seen.separators >= 2:
			delete(layout, n.path) // It packs into a notation what the view also has as a list.
		}
	}
	seen := map[string]bool{}
	for n := range raw {
		seen[n.path] = true
	}
	maps.DeleteFunc(layout, func(path string, _ *Field) bool { return !seen[path] })
	if open {
		layout[offersPath] = &Field{}
	}
	schema = NewSchema(view, layout, seats)
	nameCells(schema, sightings)
	namePlaces(schema, sightings)
	return layout
}

// A tally is what was seen of one field.
type tally struct {
	groups, tokens, shortest, longest int
	least, greatest                   int32
	words                             map[uint32]int
	// lists holds some of the groups, where they may be a board.
	lists [][]uint32

	// Of the texts that are not empty:
	texts, characters, pieces, shortestText, longestText int
	firstWords                                           map[uint32]int
	alphabet                                             [256]bool
	// separators counts their kinds.
	separators int
}

func watch(schema *Schema, sightings []Sighting) map[*node]*tally {
	r, tallies := schema.NewReader(), map[*node]*tally{}
	for _, s := range sightings {
		r.Read(s.Before, s.Seat)
		for i := range r.groups {
			g := &r.groups[i]
			if tallies[g.node] == nil {
				tallies[g.node] = &tally{shortest: 1 << 30, shortestText: 1 << 30, words: map[uint32]int{}, firstWords: map[uint32]int{}}
			}
			tallies[g.node].add(r.of(g))
		}
	}
	return tallies
}

func (t *tally) add(tokens []token) {
	t.groups, t.tokens = t.groups+1, t.tokens+len(tokens)
	t.shortest, t.longest = min(t.shortest, len(tokens)), max(t.longest, len(tokens))
	hashes := make([]uint32, len(tokens))
	for i, one := range tokens {
		hashes[i] = one.hash
		t.words[one.hash]++
		t.least, t.greatest = min(t.least, one.number), max(t.greatest, one.number)
		if one.text == "" {
			continue
		}
		t.texts, t.characters, t.pieces = t.texts+1, t.characters+len(one.text), t.pieces+1
		t.shortestText, t.longestText = min(t.shortestText, len(one.text)), max(t.longestText, len(one.text))
		first, _, _ := strings.Cut(one.text, " ")
		t.firstWords[hashOf(first)]++
		for _, c := range []byte(one.text) {
			if isSeparator(c) {
				if t.pieces++; !t.alphabet[c] {
					t.separators++
				}
			}
			t.alphabet[c] = true
		}
	}
	if t.shortest == t.longest && len(tokens) >= smallestBoard {
		t.lists = append(t.lists, hashes)
	}
}

// namesMoves reports whether the field's texts nearly always start with a move.
func (t *tally) namesMoves(moves map[uint32]bool) bool {
	named := 0
	for word, count := range t.firstWords {
		if moves[word] {
			named += count
		}
	}
	return 10*named > 9*t.texts
}

func (t *tally) cut() Cut {
	letters := 0
	for _, used := range t.alphabet {
		if used {
			letters++
		}
	}
	even := t.texts == t.tokens && t.shortestText == t.longestText && t.shortest == t.longest
	switch {
	case even && t.longestText >= 3 && t.longestText*t.longest >= smallestBoard && letters <= 16 && 4*t.pieces < t.characters+4*t.texts:
		return IntoCharacters
	case 2*t.pieces > 3*t.texts:
		return AtSeparators
	}
	return Whole
}

// describe fills in a field from its tally, and from the one before it was cut.
func (t *tally) describe(n *node, seats int, open bool, raw *tally) {
	n.Largest = int(max(t.greatest, -t.least))
	n.Seat = t.least >= -1 && int(t.greatest) == seats-1 && n.descriptor.Kind() != protoreflect.BoolKind && n.children == nil
	n.Varied = len(t.words) > mostWords
	if t.shortest != t.longest {
		n.History = n.Cut != Whole && (n.Varied || t.tokens > longestHand*t.groups) || t.tokens > 4*longestHand*t.groups
		return
	}
	if n.Length = t.longest; n.Length < smallestBoard || n.Length > mostEntries {
		return
	}
	n.Board = &Board{Common: commonest(t.words), Kinds: len(t.words), Usual: make([]uint32, n.Length)}
	for i := range n.Length {
		counts := map[uint32]int{}
		for _, list := range t.lists {
			counts[list[i]]++
		}
		n.Board.Usual[i] = commonest(counts)
	}
	if rows := raw.longest; n.Cut != Whole && !n.PerSeat && rows > 1 && n.Length%rows == 0 {
		n.Board.Width = n.Length / rows
	} else {
		n.Board.Width = t.width()
	}
	if len(t.words) <= mostSymbols && n.Board.Width >= 4 {
		n.Board.Symbols = slices.Sorted(maps.Keys(t.words))
		slices.SortStableFunc(n.Board.Symbols, func(a, b uint32) int { return cmp.Compare(t.words[b], t.words[a]) })
		n.Board.Placed = open && n.Length <= mostPlaced
	}
}

func commonest(counts map[uint32]int) uint32 {
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b uint32) int { return cmp.Compare(counts[a], counts[b]) })
}

// width returns the row length at which a cell is most often like the one below it.
func (t *tally) width() (best int) {
	most := 0.0
	for width := 3; width <= t.longest/3; width++ {
		if width*width == t.longest {
			return width
		}
		if t.longest%width != 0 {
			continue
		}
		alike := 0
		for _, list := range t.lists {
			for i := range len(list) - width {
				if list[i] == list[i+width] {
					alike++
				}
			}
		}
		if share := float64(alike) / float64(t.longest-width); share > most {
			best, most = width, share
		}
	}
	return best
}
