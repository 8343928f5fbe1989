// Package feature turns the view and moves of any game into inputs for a net. It
// knows a game only by a [Layout], which is found by watching random games.
//
// Models on disk hold the keys that this package makes, so a change to any key
// needs a new version of their format. A new key does not: a net ignores those it lacks.
package feature

import (
	"fmt"

	"github.com/understudy-games/understudy/internal/general/portable"
)

// A Feature is one input that is not zero.
type Feature struct {
	Key   uint32
	Value float32
}

// A Layout describes the fields of a view that matter, by their path of field
// numbers, such as "2.4".
type Layout map[string]*Field

// offersPath stands in a [Layout] for the viewer's legal moves.
const offersPath = "moves"

// A Field says how to read one field. Every field is read as a list of tokens,
// each a number or a word.
type Field struct {
	// PerSeat marks a list with an entry for each seat. It is read from the viewer on.
	PerSeat bool `json:"perSeat,omitempty"`
	// Cut says how text falls into words.
	Cut Cut `json:"cut,omitempty"`
	// Length is the number of tokens, where that never varies.
	Length int `json:"length,omitempty"`
	// Largest is the largest number seen, without its sign.
	Largest int `json:"largest,omitempty"`
	// Seat marks numbers that may be seats.
	Seat bool `json:"seat,omitempty"`
	// Varied marks words that are too many to learn one by one.
	Varied bool `json:"varied,omitempty"`
	// History marks a long list of which only the end is read.
	History bool `json:"history,omitempty"`
	// Board is set for a long list of fixed length.
	Board *Board `json:"board,omitempty"`
}

// A Cut is a way to cut text into words.
type Cut int

// The ways to cut.
const (
	Whole Cut = iota
	AtSeparators
	IntoCharacters
)

// A Board is a list whose entries are places.
type Board struct {
	// Usual holds each place's most common token, which makes no feature.
	Usual []uint32 `json:"usual"`
	// Common is the most common token of all.
	Common uint32 `json:"common"`
	// Kinds is the number of different tokens.
	Kinds int `json:"kinds"`
	// Width is the length of a row, or 0 if the places are no grid.
	Width int `json:"width,omitempty"`
	// Symbols lists the tokens, the commonest first, if there are so few that patterns of
	// them can be learned. Placed says that these are also learned place by place.
	Symbols []uint32 `json:"symbols,omitempty"`
	Placed  bool     `json:"placed,omitempty"`
	// Naming is set if moves name the grid's cells.
	Naming *Naming `json:"naming,omitempty"`
	// Places holds, if there is no naming, the places that words of moves stand for.
	Places map[uint32]int `json:"places,omitempty"`
}

// A Naming says which cell of a grid a name such as c4 stands for.
type Naming struct {
	LetterIsRow bool `json:"letterIsRow,omitempty"`
	LastRowTop  bool `json:"lastRowTop,omitempty"`
	FirstNumber int  `json:"firstNumber,omitempty"`
	// Owner is the seat whose grid it is, counted from the viewer, if each has one.
	Owner int `json:"owner,omitempty"`
}

// locate returns the column and row that a token names. They may be off the grid.
func (n *Naming) locate(t *token, height int) (x, y int) {
	x, y = int(t.letter), int(t.number)-n.FirstNumber
	if n.LetterIsRow {
		x, y = y, x
	}
	if n.LastRowTop {
		y = height - 1 - y
	}
	return x, y
}

// The kinds of feature, which keep their keys apart.
const (
	kindBias uint64 = iota
	kindAmount
	kindExact
	kindRough
	kindSeat
	kindCount
	kindWord
	kindHead
	kindTail
	kindAt
	kindLast
	kindLine
	kindMove
	kindShape
	kindDefault
	kindOrder
	kindEqual
	kindSameHead
	kindSameTail
	kindAbove
	kindContent
	kindBeside
	kindCorner
	kindRay
	kindRoom
	kindDistance
	kindNearer
)

func key(of, kind, detail uint64) uint64 { return portable.Mix(of+kind, detail) }

type list []Feature

func (l *list) flag(of, kind, detail uint64) { l.amount(of, kind, detail, 1) }

func (l *list) amount(of, kind, detail uint64, value float32) {
	*l = append(*l, Feature{uint32(key(of, kind, detail) >> 32), value})
}

// mostNamed is how far numbers may run, and still be names, such as those of cards.
const mostNamed = 64

// number adds a number as an amount, so that more is more, and as one or two
// ranges, so that any value can be special.
func (l *list) number(of uint64, n int32, largest int) {
	step := int32(1)
	if largest >= mostNamed {
		step += int32(largest / 40)
	}
	l.flag(of, kindExact, uint64(n/step))
	if largest > 12 {
		l.flag(of, kindRough, uint64(n/(4*step)))
	}
	if n != 0 && (largest > 1 || n > 1) {
		l.amount(of, kindAmount, 0, min(max(3*float32(n)/float32(max(largest, 8)), -6), 6))
	}
}

// Check refuses a layout that [Infer] could not have made, and that is not safe to read with.
func (l Layout) Check() error {
	for path, f := range l {
		if f == nil || f.Largest < 0 || f.Largest > 1<<30 || f.Board != nil && !f.Board.fits(f.Length) {
			return fmt.Errorf("the layout of field %q is wrong", path)
		}
	}
	return nil
}

func (b *Board) fits(length int) bool {
	for _, place := range b.Places {
		if place < 0 || place >= length {
			return false
		}
	}
	return len(b.Usual) == length && length <= mostEntries && b.Width >= 0 && b.Width <= length && len(b.Symbols) <= mostSymbols && (b.Width > 0 || b.Symbols == nil && b.Naming == nil)
}
