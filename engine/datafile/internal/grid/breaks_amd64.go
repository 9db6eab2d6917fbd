package grid

// markBreaks is markBreaksByWords with SSE2, which every amd64 has.
//
//go:noescape
func markBreaks(words []uint64, data []byte, delimiter byte)
