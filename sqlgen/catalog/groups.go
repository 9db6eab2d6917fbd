package catalog

func groups() []group {
	return []group{
		{"Conditions", conditions},
		{"Column conditions", methods},
	}
}
