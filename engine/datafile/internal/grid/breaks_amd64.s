#include "textflag.h"

// SPREAD fills a vector with the byte in AX.
#define SPREAD(vector) \
	MOVQ      AX, vector;     \
	PUNPCKLBW vector, vector; \
	PUNPCKLWL vector, vector; \
	PSHUFD    $0, vector, vector

// MARK adds to DX the breaks among the 16 bytes at an offset from SI.
#define MARK(offset) \
	MOVOU    offset(SI), X3; \
	MOVO     X3, X4;         \
	MOVO     X3, X5;         \
	PCMPEQB  X0, X3;         \
	PCMPEQB  X1, X4;         \
	PCMPEQB  X2, X5;         \
	POR      X4, X3;         \
	POR      X5, X3;         \
	PMOVMSKB X3, AX;         \
	SHLQ     $offset, AX;    \
	ORQ      AX, DX

// func markBreaks(words []uint64, data []byte, delimiter byte)
TEXT ·markBreaks(SB), NOSPLIT, $0-49
	MOVQ    words_base+0(FP), DI
	MOVQ    words_len+8(FP), CX
	MOVQ    data_base+24(FP), SI
	MOVBQZX delimiter+48(FP), AX
	SPREAD(X0)
	MOVQ    $'\n', AX
	SPREAD(X1)
	MOVQ    $'\r', AX
	SPREAD(X2)

next:
	DECQ CX
	JL   done
	XORQ DX, DX
	MARK(0)
	MARK(16)
	MARK(32)
	MARK(48)
	MOVQ DX, (DI)
	ADDQ $64, SI
	ADDQ $8, DI
	JMP  next

done:
	RET
