package dialect

// Statements holds the differences that reach beyond one expression.
type Statements struct {
	// KeepsScanOrder is true where a filter or a projection leaves rows in the order they were read.
	KeepsScanOrder bool
	// Fail is a boolean that stops the statement with the text %s when it is evaluated.
	Fail string
	// FailAs is Fail as a value of the type %s, where the engine would drop a CASE that can give nothing but NULL.
	FailAs string
	// NullSafeEqual compares two join keys so that NULLs match, in a form that a hash join can use.
	NullSafeEqual string
	// FullJoinKey, where a full join needs an equality, is one that holds for all rows of two tables.
	FullJoinKey string
	// DecimalOrFail, where it is cheaper than a conversion, gives the exact number %s as the decimal type %s.
	// For a value that does not fit, it gives NULL or stops the statement.
	DecimalOrFail string
	// CopiesValues is true where the planner pastes a computed value into each place that reads it, even across CTEs.
	CopiesValues bool
	// SharesCTEs is true where a statement can read each CTE of a long chain and still be planned and run in linear time.
	SharesCTEs bool
	// NeedsIndexes is true where a subquery reads all its rows for each row around it unless they have an index, and can be given one.
	NeedsIndexes bool
	// MaxSelectItems is the most values that a SELECT may list, or 0.
	MaxSelectItems int
	// LooseScale is true where the type of an expression does not carry its decimal scale.
	LooseScale bool
	// CaseSensitiveNames is true where quoted names differ by letter case.
	CaseSensitiveNames bool
	// SubtotalsByName is true where ROLLUP, CUBE and GROUPING SETS take only column names.
	SubtotalsByName bool
	// UnnestedArray is set where an array's items are a table to join, and no value. It is the array %s as UNNEST takes it.
	UnnestedArray string
	// StoresInOrder is true where a scratch table's rows usually come back in the order in which they were stored.
	StoresInOrder bool
	// Hash, where sorting hashes finds repeated keys sooner than grouping does, is the hash of the values %s.
	Hash string
	// CommitsApart is true where each statement commits by itself.
	CommitsApart bool
	// NoRoutines is true where a step cannot call a procedure.
	NoRoutines bool
}

// UnnestsInFrom reports whether an array's items are a table to join.
func (s Statements) UnnestsInFrom() bool { return s.UnnestedArray != "" }

var duckdbStatements = Statements{
	KeepsScanOrder: true,
	Fail:           "CAST(error(%s) AS boolean)",
	FailAs:         "CAST(error(%s) AS %s)",
	NullSafeEqual:  "%s IS NOT DISTINCT FROM %s",
	StoresInOrder:  true,
	Hash:           "hash(%s)",
}

var postgresStatements = Statements{
	// concat is not immutable, so the planner cannot evaluate the cast ahead of its CASE.
	Fail:               "CAST(concat(%s) AS boolean)",
	NullSafeEqual:      "ARRAY[%s] = ARRAY[%s]",
	FullJoinKey:        "(CASE WHEN %s IS NULL THEN 1 ELSE 1 END) = (CASE WHEN %s IS NULL THEN 1 ELSE 1 END)",
	DecimalOrFail:      "NULLIF(CAST(%s AS %s), 'NaN')",
	SharesCTEs:         true,
	CopiesValues:       true,
	MaxSelectItems:     1664,
	LooseScale:         true,
	CaseSensitiveNames: true,
	StoresInOrder:      true,
}
