package model

import (
	"math"

	"github.com/understudy-games/understudy/internal/general/portable"
)

// width is the number of hidden units in each net.
const width = 64

// A vector has a number for each hidden unit. Most of a model's time goes to its
// methods, so some have a twin in assembly, which must give the same bits as the
// plain function here.
type vector [width]float32

// A term is a multiple of a vector.
type term struct {
	weights *vector
	times   float32
}

// plainGather adds terms to v, eight units at a time, whose sums stay in registers.
func plainGather(v *vector, terms []term) {
	for i := 0; i < width; i += 8 {
		v := (*[8]float32)(v[i:])
		a, b, c, d, e, f, g, h := v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]
		for _, term := range terms {
			w, x := (*[8]float32)(term.weights[i:]), term.times
			a, b, c, d = a+float32(x*w[0]), b+float32(x*w[1]), c+float32(x*w[2]), d+float32(x*w[3])
			e, f, g, h = e+float32(x*w[4]), f+float32(x*w[5]), g+float32(x*w[6]), h+float32(x*w[7])
		}
		v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7] = a, b, c, d, e, f, g, h
	}
}

func plainAdd(v, w *vector, times float32) {
	for i := 0; i < width; i += 8 {
		v, w := (*[8]float32)(v[i:]), (*[8]float32)(w[i:])
		v[0] += float32(times * w[0])
		v[1] += float32(times * w[1])
		v[2] += float32(times * w[2])
		v[3] += float32(times * w[3])
		v[4] += float32(times * w[4])
		v[5] += float32(times * w[5])
		v[6] += float32(times * w[6])
		v[7] += float32(times * w[7])
	}
}

// plainSpread adds a multiple of v to each term's vector.
func plainSpread(v *vector, terms []term) {
	for _, term := range terms {
		plainAdd(term.weights, v, term.times)
	}
}

// plainDot sums in eight lanes, as a register does.
func plainDot(v, w *vector) float32 {
	var s [8]float32
	for i := 0; i < width; i += 8 {
		v, w := (*[8]float32)(v[i:]), (*[8]float32)(w[i:])
		for lane := range s {
			s[lane] += float32(v[lane] * w[lane])
		}
	}
	return (s[0] + s[4] + (s[1] + s[5])) + (s[2] + s[6] + (s[3] + s[7]))
}

// leak is the slope of a unit that is off, which lets it come back to life.
const leak = 1.0 / 16

// plainActivate is the leaky rectifier. It tests no sign, as branches would be guessed wrong.
func plainActivate(v *vector) {
	for i, x := range v {
		v[i] = float32(x*((1+leak)/2)) + float32(portable.Abs(x)*((1-leak)/2))
	}
}

// plainThrough turns a gradient after activation into the one before it.
func plainThrough(v, active *vector) {
	for i := range v {
		v[i] *= [2]float32{1, leak}[math.Float32bits(active[i])>>31]
	}
}
