import * as z from 'zod/mini';
import { helpOf, type Schema, validatorOf } from '../base/options.ts';
import { failure, float32, LIMITS, OPERATIONS, operationsByRoute } from '../http/contract.ts';
import { description, version } from '../io/package-info.ts';

type JsonSchema = z.core.JSONSchema.JSONSchema;

const FLOAT32 = {
  description: 'Rows of little-endian float32, one after another.',
  content: { 'application/octet-stream': {} },
};

/** The OpenAPI 3.1 description of the API, drawn from the schemas that check its requests. */
export function describeApi(): object {
  const schemas: Record<string, JsonSchema> = {};
  const convert = (schema: z.ZodMiniType): JsonSchema => {
    const json = JSON.stringify(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }));
    const { $schema: _, $defs, ...rest } = JSON.parse(json.replaceAll('#/$defs/', '#/components/schemas/'));
    Object.assign(schemas, $defs);
    return rest;
  };
  const jsonOf = (...anyOf: JsonSchema[]) => ({
    content: { 'application/json': { schema: anyOf.length > 1 ? { anyOf } : anyOf[0] } },
  });
  const inputOf = (options: Schema): JsonSchema => {
    const json = convert(validatorOf(options));
    for (const [name, option] of Object.entries(options))
      Object.assign(json.properties?.[name] ?? {}, { description: helpOf(option) });
    return json;
  };
  const parametersOf = (input: Schema) => {
    const { properties = {}, required = [] } = inputOf(input);
    return Object.entries(properties as Record<string, JsonSchema>).map(
      ([name, { description, ...schema }]) => ({
        name,
        in: 'query',
        required: required.includes(name),
        description,
        schema,
      }),
    );
  };
  const refused = (description: string) => ({ description, ...jsonOf(convert(failure)) });

  const paths: Record<string, Record<string, object>> = {};
  for (const [route, names] of operationsByRoute()) {
    const operations = names.map((name) => OPERATIONS[name]);
    const [{ input, output }] = operations;
    const summary = operations.map((operation) => operation.summary).join('. ');
    const inputs = operations.map((operation) => inputOf(operation.input));
    const outputs = operations.map((operation) => convert(operation.output));
    const [method, path] = route.split(' ');
    paths[path] ??= {};
    paths[path][method.toLowerCase()] = {
      operationId: names[0],
      summary,
      ...(method === 'GET'
        ? { parameters: parametersOf(input) }
        : { requestBody: { required: true, ...jsonOf(...inputs) } }),
      responses: {
        200: output === float32 ? FLOAT32 : { description: summary, ...jsonOf(...outputs) },
        '4XX': refused(
          `400 for a bad parameter, 404 for an unknown word, 413 for a body over ${LIMITS.bodyBytes} bytes.`,
        ),
      },
    };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'halvec', version, description },
    paths,
    components: { schemas },
  };
}
