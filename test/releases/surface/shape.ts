/** The part of JSON Schema that is compared, with functions added. Every part of a release's surface is put in this form. */
export interface Shape {
  $ref?: string;
  /** Without one, and without alternatives, the value can be anything. */
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: Shape[];
  oneOf?: Shape[];
  properties?: Record<string, Shape>;
  required?: string[];
  items?: Shape;
  additionalProperties?: Shape | boolean;
  /** What is handed to it: a function's arguments, a route's request, a command's flags. */
  takes?: Shape;
  gives?: Shape;
  /** A named type, which may be meant for reading or for writing. The functions that use it say which. */
  either?: Shape;
  /** Programs get it from Belay and at most hand it back, so it may grow wherever it stands. */
  madeByBelay?: boolean;
}

export interface Document extends Shape {
  /** What `$ref` names, by its last segment. */
  $defs?: Record<string, Shape>;
}

/** An object that has all of these fields, but for the optional ones. */
export function objectOf(fields: [name: string, shape: Shape, optional?: boolean][]): Shape {
  const required = fields.filter(([, , optional]) => !optional).map(([name]) => name);
  return { type: "object", properties: Object.fromEntries(fields), required };
}

/** The plain shapes that a value can have: no reference, one type, and one constant at most. */
export function alternativesOf(shape: Shape, document: Document): Shape[] {
  const { $ref, type, enum: values } = shape;
  const split = $ref
    ? [document.$defs[$ref.split("/").at(-1)]]
    : (shape.anyOf ??
      shape.oneOf ??
      values?.map((value) => ({ type: value === null ? "null" : typeof value, const: value })) ??
      (Array.isArray(type) ? type.map((each) => ({ ...shape, type: each })) : undefined));
  return split?.flatMap((each) => alternativesOf(each, document)) ?? [shape];
}
