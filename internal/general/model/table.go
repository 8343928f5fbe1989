package model

import (
	"github.com/understudy-games/understudy/internal/general/feature"
	"github.com/understudy-games/understudy/internal/general/portable"
)

// A table is a net's first layer: a row of weights for each feature that it has met.
type table struct {
	// slots is an open-addressed index. Each holds a key and 1 plus its row's place.
	slots []uint64
	// The parts of the rows lie apart, so that weights fill whole cache lines.
	weights []vector
	keys    []uint32
	seen    []float32
}

type row struct {
	weights vector
	key     uint32
	// seen is the sum of the row's squared gradients, by which its steps shrink.
	seen float32
}

// mostRows bounds a model's size. Features that are first met later are left out.
const mostRows = 1 << 15

func newTable() table { return table{slots: make([]uint64, 64)} }

func (t *table) rows() []row {
	rows := make([]row, len(t.keys))
	for i := range rows {
		rows[i] = row{t.weights[i], t.keys[i], t.seen[i]}
	}
	return rows
}

// slot returns where a key is, or else where it belongs.
func (t *table) slot(key uint32) *uint64 {
	for i := key; ; i++ {
		if s := &t.slots[i&uint32(len(t.slots)-1)]; *s == 0 || uint32(*s>>32) == key {
			return s
		}
	}
}

// put adds a row, unless the table is full or has its key.
func (t *table) put(r row) {
	if s := t.slot(r.key); *s == 0 && len(t.keys) < mostRows {
		t.weights, t.keys, t.seen = append(t.weights, r.weights), append(t.keys, r.key), append(t.seen, r.seen)
		*s = uint64(r.key)<<32 | uint64(len(t.keys))
	}
	if 4*len(t.keys) > len(t.slots) {
		t.slots = make([]uint64, 2*len(t.slots))
		for i, key := range t.keys {
			*t.slot(key) = uint64(key)<<32 | uint64(i+1)
		}
	}
}

// termsAtOnce is how many rows are found before they are worked on.
const termsAtOnce = 32

// sum adds the rows of some features to a vector.
func (t *table) sum(to *vector, features []feature.Feature) {
	var terms [termsAtOnce]term
	n := 0
	for _, f := range features {
		place := uint32(*t.slot(f.Key))
		if place == 0 {
			continue
		}
		terms[n] = term{&t.weights[place-1], f.Value}
		if n++; n == len(terms) {
			to.gather(terms[:])
			n = 0
		}
	}
	to.gather(terms[:n])
}

// memory is how much of its past gradients a row keeps at each step. Self-play
// moves the target, so steps must not shrink for ever.
const memory = 1 - 2e-6

// learn moves the rows of some features along a gradient, by Adagrad: a rare
// feature learns much from each example, and a common one little.
func (t *table) learn(features []feature.Feature, gradient *vector, rate, caution float32) {
	size := gradient.dot(gradient) / width
	if size < caution*1e-6 {
		return
	}
	var terms [termsAtOnce]term
	n := 0
	for _, f := range features {
		place := uint32(*t.slot(f.Key))
		if place == 0 && len(t.keys) == mostRows {
			continue
		}
		if place == 0 || n == len(terms) { // A new row may move the others.
			gradient.spread(terms[:n])
			n = 0
		}
		if place == 0 {
			t.put(row{weights: scatter(uint64(f.Key), 0.06), key: f.Key, seen: caution})
			place = uint32(len(t.keys))
		}
		seen := &t.seen[place-1]
		*seen = float32(*seen*memory) + float32(size*f.Value*f.Value)
		terms[n] = term{&t.weights[place-1], rate * f.Value / portable.Sqrt(*seen)}
		n++
	}
	gradient.spread(terms[:n])
}

// scatter returns first weights, from -most to most.
func scatter(seed uint64, most float32) (v vector) {
	for i := range v {
		seed = portable.Mix(seed, uint64(i))
		v[i] = most * float32(int32(seed>>32)) / (1 << 31)
	}
	return v
}

// learn is [table.learn] for a row of the last layer.
func (r *row) learn(active *vector, gradient, rate float32) {
	r.seen = float32(r.seen*memory) + float32(gradient*gradient*active.dot(active)/width)
	r.weights.add(active, rate*gradient/portable.Sqrt(r.seen))
}
