package model

// Rank keeps the top or bottom rows of each group.
type Rank struct {
	Column  string   `yaml:"column"`
	Top     *int64   `yaml:"top"`
	Bottom  *int64   `yaml:"bottom"`
	GroupBy []string `yaml:"group_by"`
	Index   string   `yaml:"index"`
}

// Route sends the rows that meet a condition to a target of their own.
type Route struct {
	Name   string `yaml:"name"`
	Where  string `yaml:"where"`
	Target string `yaml:"target"`
}

// DefaultRoute names the rows that match no route.
const DefaultRoute = "default"

// CarryRename renames carried columns by a regular expression.
type CarryRename struct {
	Pattern     string `yaml:"pattern"`
	Keep        string `yaml:"keep"`
	Replacement string `yaml:"replacement"`
	Max         *int64 `yaml:"max"`
	Start       *int64 `yaml:"start"`
}

// DynamicColumns adds target columns for each distinct key.
type DynamicColumns struct {
	Rows DynamicRows `yaml:"rows"`
	// Target is written as one column or as a list.
	Target []TargetColumn `yaml:"target"`
	After  string         `yaml:"after"`
}

// DynamicRows holds the expressions that find the keys.
type DynamicRows struct {
	Key   string `yaml:"key"`
	Label string `yaml:"label"`
	Where string `yaml:"where"`
	Order string `yaml:"order"`
}
