package catalog

import "weft/sqlgen/internal/form"

// geospatial lists the commonest of PostGIS's functions. These and all its others go to the engine as written.
var geospatial = []Function{
	postgis("ST_Point", "x, y", "A point.", "func.ST_Point(1, 2)", "POINT(1 2)"),
	postgis("ST_GeomFromText", "text, [srid]", "A geometry from its well-known text.", "func.ST_GeomFromText('LINESTRING(0 0, 3 4)')", "LINESTRING(0 0,3 4)"),
	postgis("ST_AsText", "geometry", "A geometry as well-known text.", "func.ST_AsText(func.ST_Point(1, 2))", "POINT(1 2)"),
	postgis("ST_AsGeoJSON", "geometry", "A geometry as GeoJSON.", "func.ST_AsGeoJSON(func.ST_Point(1, 2))", `{"type":"Point","coordinates":[1,2]}`),
	postgis("ST_SetSRID", "geometry, srid", "Names a geometry's coordinate system.", "func.ST_SRID(func.ST_SetSRID(func.ST_Point(1, 2), 4326))", "4326"),
	postgis("ST_Transform", "geometry, srid", "A geometry in another coordinate system.",
		"func.round(func.ST_X(func.ST_Transform(func.ST_GeomFromText('POINT(1 0)', 4326), 3857)))", "111319"),
	postgis("ST_X", "point", "A point's first coordinate.", "func.ST_X(func.ST_Point(1.5, 2))", "1.5"),
	postgis("ST_Y", "point", "A point's second coordinate.", "func.ST_Y(func.ST_Point(1.5, 2))", "2"),
	postgis("ST_Distance", "a, b", "The shortest distance, in the units of the coordinates.", "func.ST_Distance(func.ST_Point(0, 0), func.ST_Point(3, 4))", "5"),
	postgis("ST_DistanceSphere", "a, b", "The distance in metres between two longitudes and latitudes.",
		"func.round(func.ST_DistanceSphere(func.ST_Point(0, 0), func.ST_Point(1, 0)))", "111195"),
	postgis("ST_DWithin", "a, b, distance", "True if two geometries are at most a distance apart.", "func.ST_DWithin(func.ST_Point(0, 0), func.ST_Point(3, 4), 5)", "true"),
	postgis("ST_Length", "line", "A line's length.", "func.ST_Length(cast('LINESTRING(0 0, 3 4)', Geometry))", "5"),
	postgis("ST_Area", "polygon", "A polygon's area.", "func.ST_Area(func.ST_MakeEnvelope(0, 0, 2, 3))", "6"),
	postgis("ST_Centroid", "geometry", "A geometry's centre.", "func.ST_Centroid(func.ST_MakeEnvelope(0, 0, 2, 4))", "POINT(1 2)"),
	postgis("ST_Buffer", "geometry, distance", "The area within a distance of a geometry.", "func.round(func.ST_Area(func.ST_Buffer(func.ST_Point(0, 0), 1)))", "3"),
	postgis("ST_Contains", "a, b", "True if b lies inside a.", "func.ST_Contains(func.ST_MakeEnvelope(0, 0, 2, 2), func.ST_Point(1, 1))", "true"),
	postgis("ST_Intersects", "a, b", "True if two geometries share a point.", "func.ST_Intersects(func.ST_MakeEnvelope(0, 0, 2, 2), func.ST_Point(3, 1))", "false"),
	postgis("ST_Collect", "geometry", "Gathers the geometries of many rows into one.", "func.ST_NumGeometries(func.ST_Collect(func.ST_Point(table.id, 0)))", "3"),
}

func postgis(name, parameters, description, example, result string) Function {
	return Function{
		Name: name, Signature: "func." + name + "(" + parameters + ")", needs: []form.Form{form.Geospatial},
		Description: description, Example: example, Result: result,
	}
}
