package catalog

import "slices"

func groups() []group {
	return []group{
		{"Conditions", conditions},
		{"Column conditions", methods},
		{"Math", arithmetic},
		{"Text", slices.Concat(texts, helpers)},
		{"Summaries", summaries},
		{"Windows", windows},
		{"Trigonometry", trigonometry},
	}
}
