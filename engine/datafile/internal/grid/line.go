package grid

// SplitLine reads the first row of some UTF-8 text.
func SplitLine(line []byte, dialect Dialect) (*Row, error) {
	reader := CSV{text: &Text{}, dialect: dialect, inPieces: true}
	reader.Start(Piece{Data: line, Last: true})
	return reader.Next()
}
