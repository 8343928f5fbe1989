//go:build !amd64 || purego

package model

func (v *vector) gather(terms []term)          { plainGather(v, terms) }
func (v *vector) spread(terms []term)          { plainSpread(v, terms) }
func (v *vector) add(w *vector, times float32) { plainAdd(v, w, times) }
func (v *vector) dot(w *vector) float32        { return plainDot(v, w) }
func (v *vector) activate()                    { plainActivate(v) }
func (v *vector) through(active *vector)       { plainThrough(v, active) }
