package dev.cherrybridge.protocol.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.Map;

/** An object whose shape depends on one string field, its tag. Each method gives a new shape. */
final class UnionShape extends Shape {
    private final String tag;
    private final Map<String, Shape> cases;
    private final ObjectShape otherwise;

    UnionShape(String tag, Map<String, Shape> cases, ObjectShape otherwise) {
        this.tag = tag;
        this.cases = cases;
        this.otherwise = otherwise;
    }

    /** Adds the shape for a value of the tag. The shape need not declare the tag. */
    UnionShape when(String value, ObjectShape shape) {
        Map<String, Shape> extended = new LinkedHashMap<>(cases);
        extended.put(value, shape.with(tag, Shapes.ANY));
        return new UnionShape(tag, extended, otherwise);
    }

    /** Says what must hold when the tag is unknown: the fields that a decoder reads in every case. */
    UnionShape otherwise(ObjectShape common) {
        return new UnionShape(tag, cases, common);
    }

    @Override
    void check(JsonNode value, Check check) {
        Shape shape = cases.get(value.path(tag).textValue());
        if (shape == null) {
            shape = otherwise.with(tag, Shapes.oneOf(cases.keySet().toArray(new String[0])));
        }
        shape.check(value, check);
    }
}
