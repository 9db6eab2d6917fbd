package model

// Setting names a setting by its key in the file.
type Setting string

// The settings of a step.
const (
	KeyName             Setting = "name"
	KeyKind             Setting = "kind"
	KeyForEach          Setting = "for_each"
	KeySource           Setting = "source"
	KeySourceOptions    Setting = "source_options"
	KeySources          Setting = "sources"
	KeyTables           Setting = "tables"
	KeySQL              Setting = "sql"
	KeyNormalize        Setting = "normalize"
	KeyProcedure        Setting = "procedure"
	KeyArguments        Setting = "arguments"
	KeyTarget           Setting = "target"
	KeyTargetType       Setting = "target_type"
	KeyTargetOptions    Setting = "target_options"
	KeyWrite            Setting = "write"
	KeyKeys             Setting = "keys"
	KeyStrategy         Setting = "strategy"
	KeyRejectTarget     Setting = "reject_target"
	KeyRebuild          Setting = "rebuild"
	KeyAllowLoss        Setting = "allow_loss"
	KeySourceColumns    Setting = "source_columns"
	KeyTargetColumns    Setting = "target_columns"
	KeyCarryColumns     Setting = "carry_columns"
	KeyCarryExpression  Setting = "carry_expression"
	KeyCarryDType       Setting = "carry_dtype"
	KeyCarryAgg         Setting = "carry_agg"
	KeyCarryRename      Setting = "carry_rename"
	KeyDynamicColumns   Setting = "dynamic_columns"
	KeySourceWhere      Setting = "source_where"
	KeyAggregationType  Setting = "aggregation_type"
	KeyDistinct         Setting = "distinct"
	KeyHaving           Setting = "having"
	KeyRank             Setting = "rank"
	KeyUseTargetSlicer  Setting = "use_target_slicer"
	KeyLimitTargetStart Setting = "limit_target_start"
	KeyLimitTargetEnd   Setting = "limit_target_end"
	KeyRoutes           Setting = "routes"
	KeyDefaultTarget    Setting = "default_target"
)

// The settings of an entry of sources, besides those that a step has too.
const (
	KeyAlias      Setting = "alias"
	KeyJoinType   Setting = "join_type"
	KeyJoinMap    Setting = "join_map"
	KeyJoinWhere  Setting = "join_where"
	KeyNullsMatch Setting = "nulls_match"
	KeyOnMultiple Setting = "on_multiple"
	KeyOrderBy    Setting = "order_by"
)

// The settings of a target column, besides those that a step has too.
const (
	KeyConstant   Setting = "constant"
	KeyExpression Setting = "expression"
	KeyClean      Setting = "clean"
	KeyDType      Setting = "dtype"
	KeyAgg        Setting = "agg"
	KeySort       Setting = "sort"
	KeyNulls      Setting = "nulls"
	KeySequence   Setting = "sequence"
	KeyOutput     Setting = "output"
	KeyPort       Setting = "port"
)

// The expressions of a route, and of an entry of dynamic_columns.
const (
	KeyRouteWhere   Setting = "where"
	KeyDynamicKey   Setting = "key"
	KeyDynamicLabel Setting = "label"
	KeyDynamicOrder Setting = "order"
	KeyDynamicWhere Setting = "rows.where"
)

// Scope says which columns an expression or a column's name can mean.
type Scope int

// The scopes, in the order in which a row passes through them.
const (
	// NoScope is that of a setting that reads no column.
	NoScope Scope = iota
	// OneTable is a table as it is read: the entry of sources that the place names, or else the step's source.
	OneTable
	// MatchedTables are the entries of sources up to the one that the place names.
	MatchedTables
	// InputRow is the row that the step's kind gives to the mapper.
	InputRow
	// MapperRow is the input row, and as result the target columns above the place's row.
	MapperRow
	// ResultRow is every target column, after any summary.
	ResultRow
)

// settingSpec is what the program knows of a setting besides its value.
type settingSpec struct {
	scope     Scope
	condition bool
	// list is where a Place's Row counts, if not in target_columns.
	list Setting
}

var settingSpecs = map[Setting]settingSpec{
	KeySourceColumns:   {list: KeySourceColumns},
	KeyJoinMap:         {list: KeyJoinMap},
	KeyJoinWhere:       {scope: MatchedTables, condition: true},
	KeyArguments:       {scope: OneTable, list: KeyArguments},
	KeySourceWhere:     {scope: InputRow, condition: true},
	KeyDynamicColumns:  {list: KeyDynamicColumns},
	KeyDynamicKey:      {scope: InputRow, list: KeyDynamicColumns},
	KeyDynamicLabel:    {scope: InputRow, list: KeyDynamicColumns},
	KeyDynamicOrder:    {scope: InputRow, list: KeyDynamicColumns},
	KeyDynamicWhere:    {scope: InputRow, condition: true, list: KeyDynamicColumns},
	KeyExpression:      {scope: MapperRow},
	KeyCarryExpression: {scope: MapperRow},
	KeyHaving:          {scope: ResultRow, condition: true},
	KeyRoutes:          {scope: ResultRow, condition: true, list: KeyRoutes},
	KeyRouteWhere:      {scope: ResultRow, condition: true, list: KeyRoutes},
	KeyStrategy:        {scope: ResultRow},
}

// Scope says what the setting's expression can read. Place.Scope also knows whose setting it is.
func (s Setting) Scope() Scope { return settingSpecs[s].scope }

// IsCondition reports whether the setting's expression must be true or false.
func (s Setting) IsCondition() bool { return settingSpecs[s].condition }

// List names the list in which the Row of the setting's Place counts.
func (s Setting) List() Setting {
	if list := settingSpecs[s].list; list != "" {
		return list
	}
	return KeyTargetColumns
}

// Scope says what an expression in this place can read. A filter of an entry of sources sees that table alone.
func (p Place) Scope() Scope {
	if p.Input > 0 && p.Key.Scope() == InputRow {
		return OneTable
	}
	return p.Key.Scope()
}
