//go:build !purego

package model

import "golang.org/x/sys/cpu"

func (v *vector) gather(terms []term) {
	if cpu.X86.HasAVX2 {
		gatherAVX(v, terms)
	} else {
		plainGather(v, terms)
	}
}

func (v *vector) spread(terms []term) {
	if cpu.X86.HasAVX2 {
		spreadAVX(v, terms)
	} else {
		plainSpread(v, terms)
	}
}

func (v *vector) add(w *vector, times float32) {
	if cpu.X86.HasAVX2 {
		addAVX(v, w, times)
	} else {
		plainAdd(v, w, times)
	}
}

func (v *vector) dot(w *vector) float32 {
	if cpu.X86.HasAVX2 {
		return dotAVX(v, w)
	}
	return plainDot(v, w)
}

func (v *vector) activate() {
	if cpu.X86.HasAVX2 {
		activateAVX(v, (1+leak)/2, (1-leak)/2)
	} else {
		plainActivate(v)
	}
}

func (v *vector) through(active *vector) {
	if cpu.X86.HasAVX2 {
		throughAVX(v, active, leak)
	} else {
		plainThrough(v, active)
	}
}

//go:noescape
func gatherAVX(v *vector, terms []term)

//go:noescape
func spreadAVX(v *vector, terms []term)

//go:noescape
func addAVX(v, w *vector, times float32)

//go:noescape
func dotAVX(v, w *vector) float32

//go:noescape
func activateAVX(v *vector, signed, unsigned float32)

//go:noescape
func throughAVX(v, active *vector, slope float32)
