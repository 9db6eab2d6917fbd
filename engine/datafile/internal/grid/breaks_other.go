//go:build !amd64

package grid

func markBreaks(words []uint64, data []byte, delimiter byte) {
	markBreaksByWords(words, data, delimiter)
}
