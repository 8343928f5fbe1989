//go:build !purego

// The twins of the functions in vector.go. A vector is eight registers. No product
// is fused with a sum, and sums keep their order, so the results are the same.

#include "go_asm.h"
#include "textflag.h"

// EACH does something for each eighth of a vector, by its offset and a register.
#define EACH(DO) \
	DO(0, Y0); DO(32, Y1); DO(64, Y2); DO(96, Y3); DO(128, Y4); DO(160, Y5); DO(192, Y6); DO(224, Y7)

#define LOAD(at, R) VMOVUPS at(DI), R
#define STORE(at, R) VMOVUPS R, at(DI)

#define GATHER(at, R) \
	VMULPS at(AX), Y8, Y9; \
	VADDPS Y9, R, R

// func gatherAVX(v *vector, terms []term)
TEXT ·gatherAVX(SB), NOSPLIT, $0-32
	MOVQ v+0(FP), DI
	MOVQ terms_base+8(FP), SI
	MOVQ terms_len+16(FP), CX
	EACH(LOAD)
	JMP  more

next:
	MOVQ         term_weights(SI), AX
	VBROADCASTSS term_times(SI), Y8
	EACH(GATHER)
	ADDQ         $term__size, SI

more:
	DECQ CX
	JGE  next
	EACH(STORE)
	VZEROUPPER
	RET

#define SPREAD(at, R) \
	VMULPS  R, Y8, Y9;      \
	VADDPS  at(AX), Y9, Y9; \
	VMOVUPS Y9, at(AX)

// func spreadAVX(v *vector, terms []term)
TEXT ·spreadAVX(SB), NOSPLIT, $0-32
	MOVQ v+0(FP), DI
	MOVQ terms_base+8(FP), SI
	MOVQ terms_len+16(FP), CX
	EACH(LOAD)
	JMP  more

next:
	MOVQ         term_weights(SI), AX
	VBROADCASTSS term_times(SI), Y8
	EACH(SPREAD)
	ADDQ         $term__size, SI

more:
	DECQ CX
	JGE  next
	VZEROUPPER
	RET

#define ADD(at, R) \
	VMULPS at(SI), Y8, R; \
	VADDPS at(DI), R, R

// func addAVX(v, w *vector, times float32)
TEXT ·addAVX(SB), NOSPLIT, $0-20
	MOVQ         v+0(FP), DI
	MOVQ         w+8(FP), SI
	VBROADCASTSS times+16(FP), Y8
	EACH(ADD)
	EACH(STORE)
	VZEROUPPER
	RET

#define DOT(at, R) \
	VMULPS at(SI), R, R; \
	VADDPS R, Y8, Y8

// func dotAVX(v, w *vector) float32
TEXT ·dotAVX(SB), NOSPLIT, $0-20
	MOVQ         v+0(FP), DI
	MOVQ         w+8(FP), SI
	VXORPS       Y8, Y8, Y8
	EACH(LOAD)
	EACH(DOT)
	VEXTRACTF128 $1, Y8, X0
	VADDPS       X0, X8, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+16(FP)
	VZEROUPPER
	RET

// A shift to the left and back clears the sign.
#define ACTIVATE(at, R) \
	VPSLLD $1, R, Y10;   \
	VPSRLD $1, Y10, Y10; \
	VMULPS Y8, R, R;     \
	VMULPS Y9, Y10, Y10; \
	VADDPS Y10, R, R

// func activateAVX(v *vector, signed, unsigned float32)
TEXT ·activateAVX(SB), NOSPLIT, $0-16
	MOVQ         v+0(FP), DI
	VBROADCASTSS signed+8(FP), Y8
	VBROADCASTSS unsigned+12(FP), Y9
	EACH(LOAD)
	EACH(ACTIVATE)
	EACH(STORE)
	VZEROUPPER
	RET

#define THROUGH(at, R) \
	VMOVUPS   at(SI), Y9; \
	VMULPS    Y8, R, Y10; \
	VBLENDVPS Y9, Y10, R, R

// func throughAVX(v, active *vector, slope float32)
TEXT ·throughAVX(SB), NOSPLIT, $0-20
	MOVQ         v+0(FP), DI
	MOVQ         active+8(FP), SI
	VBROADCASTSS slope+16(FP), Y8
	EACH(LOAD)
	EACH(THROUGH)
	EACH(STORE)
	VZEROUPPER
	RET
