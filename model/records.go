package model

// FixedFormat is the format of text whose columns stand at fixed places in each line.
const FixedFormat = "fixed"

// Records says how a file's records are kept apart.
type Records string

// The values of records: one length for all, a line each, or a word before each that gives its length.
const (
	FixedRecords Records = "fixed"
	LineRecords  Records = "lines"
	RDWRecords   Records = "rdw"
)

// ByteOrder says which end of a machine's own numbers comes first.
type ByteOrder string

// The values of byte_order.
const (
	BigEndian    ByteOrder = "big"
	LittleEndian ByteOrder = "little"
)

// Floats says how COMP-1 and COMP-2 are stored.
type Floats string

// The values of floats.
const (
	HexFloats  Floats = "ibm"
	IEEEFloats Floats = "ieee"
)

// Occurs says how much room a table with DEPENDING ON takes in a record.
type Occurs string

// The values of occurs: the room of the occurrences that it has, or of the most that it may have.
const (
	CountedOccurs Occurs = "counted"
	FullOccurs    Occurs = "full"
)

// Branch ties an item of a copybook to the values of a field. In other records the item's columns are NULL.
type Branch struct {
	Item   string   `yaml:"item"`
	Field  string   `yaml:"field"`
	Values []string `yaml:"values"`
}

// Align says at which side of its field a value stands.
type Align string

// The values of align.
const (
	AlignLeft  Align = "left"
	AlignRight Align = "right"
)

// The settings of a target column in a fixed-width file.
const (
	KeyWidth Setting = "width"
	KeyAlign Setting = "align"
	KeyPad   Setting = "pad"
)

// MaxWidth is the most characters in a field of a fixed-width file, and the latest at which one starts.
const MaxWidth = 1_000_000

// FixedField is how a column is written to a fixed-width file.
type FixedField struct {
	Width int
	Align Align
	Pad   string
	// IsOpen is true for a last field that takes any value as it is.
	IsOpen bool
}

// IsCut reports whether the column has a place in the lines of a fixed-width file.
func (c SourceColumn) IsCut() bool { return c.Start != 0 || c.Width != 0 }

// HasField reports whether the column says anything about its field in a fixed-width file.
func (c TargetColumn) HasField() bool { return c.Width != 0 || c.Align != "" || c.Pad != "" }

// NamesFormat reports whether the options make a file of a source, whatever its extension.
func (o SourceOptions) NamesFormat() bool { return o.Format != "" || o.Copybook != "" }

// CutsLines reports whether source_columns say where the source's columns stand.
func (o SourceOptions) CutsLines() bool { return o.Format == FixedFormat && o.Copybook == "" }
