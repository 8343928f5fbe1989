package model

import (
	"math/rand/v2"
	"testing"
)

func TestEveryProcessorGetsThePlainResults(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func() *vector { return new(scatter(rng.Uint64(), float32(rng.ExpFloat64()))) }
	for n := range 200 {
		var terms []term
		for range n % 40 {
			terms = append(terms, term{random(), float32(rng.NormFloat64())})
		}
		got, other, times := random(), random(), rng.Float32()
		want := new(*got)
		check := func(name string) {
			t.Helper()
			if *got != *want {
				t.Fatalf("%s gives %v, not %v", name, *got, *want)
			}
		}
		got.gather(terms)
		plainGather(want, terms)
		check("gather")
		if n%40 > 1 {
			other.spread([]term{{got, times}, {got, terms[1].times}})
			plainSpread(other, []term{{want, times}, {want, terms[1].times}})
			check("spread")
		}
		got.add(other, times)
		plainAdd(want, other, times)
		check("add")
		got.through(other)
		plainThrough(want, other)
		check("through")
		got.activate()
		plainActivate(want)
		check("activate")
		got[0], want[0] = got.dot(other), plainDot(want, other)
		check("dot")
	}
}

// BenchmarkGather sets this processor's way to sum a view's rows beside the plain one.
func BenchmarkGather(b *testing.B) {
	terms := make([]term, termsAtOnce)
	for i := range terms {
		terms[i] = term{new(scatter(uint64(i), 1)), 0.5}
	}
	for name, gather := range map[string]func(*vector, []term){"machine": (*vector).gather, "plain": plainGather} {
		b.Run(name, func(b *testing.B) {
			var v vector
			for b.Loop() {
				gather(&v, terms)
			}
		})
	}
}
