package feature

import (
	"cmp"
	"hash/maphash"
	"math"
	"reflect"
	"slices"
	"strconv"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/understudy-games/understudy/internal/general/portable"
)

// A Schema is a layout fitted to a view's type. It is safe for concurrent use.
type Schema struct {
	fields []*node
	seats  int
	// readsOffers says that the legal moves are read with the view.
	readsOffers bool
}

// A node is a field at one path.
type node struct {
	*Field
	path       string
	key        uint64
	descriptor protoreflect.FieldDescriptor
	children   []*node
	// inEntry says that the field lies in the entries of a list whose length varies.
	inEntry bool
	// holder, if set, is the Go type of a message whose struct has the field at a place.
	holder reflect.Type
	place  int
}

// NewSchema returns the schema of a view type. Fields that the layout lacks are not read.
func NewSchema(view proto.Message, layout Layout, seats int) *Schema {
	s := newSchema(view, seats, func(path string, _ protoreflect.FieldDescriptor) *Field { return layout[path] })
	s.readsOffers = layout[offersPath] != nil
	return s
}

func newSchema(view proto.Message, seats int, fieldAt func(string, protoreflect.FieldDescriptor) *Field) *Schema {
	fields := compile(view.ProtoReflect().Descriptor(), "", fieldAt)
	bind(fields, view.ProtoReflect())
	return &Schema{fields: fields, seats: seats}
}

func compile(message protoreflect.MessageDescriptor, prefix string, fieldAt func(string, protoreflect.FieldDescriptor) *Field) (nodes []*node) {
	for i := range message.Fields().Len() {
		d := message.Fields().Get(i)
		n := &node{path: prefix + strconv.Itoa(int(d.Number())), descriptor: d}
		if n.Field, n.key = fieldAt(n.path, d), portable.Hash(n.path); n.Field == nil {
			continue
		}
		if inner := element(d).Message(); inner != nil {
			n.children = compile(inner, n.path+".", fieldAt)
			for _, child := range n.children {
				child.inEntry = d.IsList() && n.Length == 0
			}
		}
		nodes = append(nodes, n)
	}
	slices.SortFunc(nodes, func(a, b *node) int { return cmp.Compare(a.descriptor.Number(), b.descriptor.Number()) })
	return nodes
}

func element(d protoreflect.FieldDescriptor) protoreflect.FieldDescriptor {
	if d.IsMap() {
		return d.MapValue()
	}
	return d
}

// A Reader makes the features of one view at a time. It is not safe for concurrent use.
type Reader struct {
	*Schema
	viewer int
	tokens []token
	groups []group
	// related is what moves and other fields are set against. Moves name the cells
	// of grids by column and row, and the places of boards in some other way.
	related       []relation
	grids, boards []group
	// entries holds the single values in maps, which a word may look up.
	entries []group
	// openness holds, for each cell of the first grid, how far the nearest common one is.
	// It is kept from view to view while opennessOf, a hash of those cells, stays the same.
	openness      []uint8
	opennessOf    uint64
	opennessKnown bool
	moveTokens    []token
	// cuts holds texts that were lately cut, since most stay the same from view to view.
	cuts [64]cutText
}

type cutText struct {
	text   string
	cut    Cut
	tokens []token
}

// cutSeed only says where a cut text is kept, so no result depends on it.
var cutSeed = maphash.MakeSeed()

func (r *Reader) appendText(cut Cut, text string) {
	if cut == Whole {
		r.tokens = append(r.tokens, wordToken(text))
		return
	}
	kept := &r.cuts[maphash.String(cutSeed, text)%uint64(len(r.cuts))]
	if kept.text != text || kept.cut != cut {
		*kept = cutText{text, cut, cut.appendTokens(kept.tokens[:0], text)}
	}
	r.tokens = append(r.tokens, kept.tokens...)
}

// A group is the tokens of one field, for one seat or entry.
type group struct {
	*node
	scope
	from, to int
}

// A scope is the entry of a list or map that a field lies in.
type scope struct {
	id uint64
	// owner is that entry's seat, counted from the viewer.
	owner int
	// In a map, word is the hash that the entry's key has as a token, and outer the id of the map's own scope.
	word  uint32
	outer uint64
}

func (g *group) name() uint64 { return g.key + g.id }

// NewReader returns a reader for the schema's views.
func (s *Schema) NewReader() *Reader { return &Reader{Schema: s} }

// Read takes in a seat's view, which the other methods then speak of.
func (r *Reader) Read(view proto.Message, viewer int) {
	r.viewer, r.tokens, r.groups = viewer, r.tokens[:0], r.groups[:0]
	r.readMessage(view.ProtoReflect(), r.fields, scope{})
}

func (r *Reader) of(g *group) []token { return r.tokens[g.from:g.to] }

func (r *Reader) fromViewer(seat int) int { return (seat - r.viewer + r.seats) % r.seats }

func (r *Reader) readMessage(m protoreflect.Message, nodes []*node, in scope) {
	holder := reflect.ValueOf(m.Interface())
	holderType := holder.Type()
	for _, n := range nodes {
		d := n.descriptor
		switch {
		case n.holder == holderType && !n.PerSeat && !holder.IsNil():
			r.readPlain(n, holder.Elem().Field(n.place), in)
		case d.HasPresence() && !m.Has(d):
		case d.IsMap():
			r.readMap(n, m.Get(d).Map(), in)
		case d.IsList():
			r.readList(n, m.Get(d).List(), in)
		default:
			r.readValue(n, m.Get(d), in)
		}
	}
}

func (r *Reader) readValue(n *node, v protoreflect.Value, in scope) {
	from := len(r.tokens)
	if d := element(n.descriptor); d.Message() != nil {
		r.tokens = append(r.tokens, numberToken(1))
		r.groups = append(r.groups, group{n, in, from, from + 1})
		r.readMessage(v.Message(), n.children, in)
	} else {
		r.appendScalar(n, d.Kind(), v)
		r.groups = append(r.groups, group{n, in, from, len(r.tokens)})
	}
}

// mostEntries bounds the work for one list or map.
const mostEntries = 1024

func (r *Reader) readList(n *node, list protoreflect.List, in scope) {
	length := min(list.Len(), mostEntries)
	if n.PerSeat && length == r.seats {
		for i := range length {
			seat := (r.viewer + i) % length
			r.readValue(n, list.Get(seat), scope{id: key(in.id, kindSeat, uint64(i)), owner: i})
		}
		return
	}
	from, kind := len(r.tokens), n.descriptor.Kind()
	if n.descriptor.Message() == nil {
		for i := range length {
			r.appendScalar(n, kind, list.Get(i))
		}
		r.groups = append(r.groups, group{n, in, from, len(r.tokens)})
		return
	}
	// Each message is also one word, so that a card is more than a rank and a suit.
	r.tokens = append(r.tokens, make([]token, length)...)
	r.groups = append(r.groups, group{n, in, from, from + length})
	read := func(i int, fields []*node, entry scope) {
		first, digest := len(r.tokens), uint64(r.tokens[from+i].hash)
		r.readMessage(list.Get(i).Message(), fields, entry)
		for j := first; j < len(r.tokens); j++ {
			digest = portable.Mix(digest, uint64(r.tokens[j].hash))
		}
		r.tokens[from+i].hash = uint32(digest >> 32)
	}
	groups := len(r.groups)
	if n.Length > 0 {
		for i := range length {
			read(i, n.children, scope{id: key(in.id, kindAt, uint64(i)), owner: in.owner})
		}
		if n.Board != nil && !n.Varied { // The words say it all.
			r.groups = r.groups[:groups]
		}
		return
	}
	// Where entries come and go, each of their fields is read as one list: the ranks, and then the suits.
	for j := range n.children {
		for i := range length {
			read(i, n.children[j:j+1], in)
			if last := len(r.groups) - 1; last > groups && r.groups[last].node == r.groups[last-1].node && r.groups[last].scope == r.groups[last-1].scope {
				r.groups[last-1].to, r.groups = r.groups[last].to, r.groups[:last]
			}
		}
	}
}

func (r *Reader) readMap(n *node, entries protoreflect.Map, in scope) {
	var keys []protoreflect.MapKey
	entries.Range(func(k protoreflect.MapKey, _ protoreflect.Value) bool {
		keys = append(keys, k)
		return true
	})
	// In a fixed order, since a sum of features depends on theirs.
	slices.SortFunc(keys, func(a, b protoreflect.MapKey) int { return cmp.Compare(a.String(), b.String()) })
	for _, k := range keys[:min(len(keys), mostEntries)] {
		word := wordToken(k.String())
		word.parse()
		r.readValue(n, entries.Get(k), scope{key(in.id, kindAt, portable.Hash(k.String())), in.owner, word.hash, in.id})
	}
}

func (r *Reader) appendScalar(n *node, kind protoreflect.Kind, v protoreflect.Value) {
	var number int64
	switch kind {
	case protoreflect.StringKind:
		r.appendText(n.Cut, v.String())
		return
	case protoreflect.BytesKind:
		r.appendText(n.Cut, string(v.Bytes()))
		return
	case protoreflect.BoolKind:
		if v.Bool() {
			number = 1
		}
	case protoreflect.EnumKind:
		number = int64(v.Enum())
	case protoreflect.FloatKind, protoreflect.DoubleKind:
		if hundredths := 100 * v.Float(); math.Abs(hundredths) < 1<<30 {
			number = int64(hundredths)
		}
	case protoreflect.Uint32Kind, protoreflect.Uint64Kind, protoreflect.Fixed32Kind, protoreflect.Fixed64Kind:
		number = int64(min(v.Uint(), 1<<30))
	default:
		number = v.Int()
	}
	r.tokens = append(r.tokens, numberToken(number))
}
