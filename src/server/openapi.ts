import { z } from 'zod';
import { description, version } from '../io/package-info.ts';
import { failure, float32, LIMITS, OPERATIONS } from '../vectors/client-contract.ts';

type JsonSchema = z.core.JSONSchema.JSONSchema;

const FLOAT32 = {
  description: 'Rows of little-endian float32, one after another.',
  content: { 'application/octet-stream': {} },
};

/** The OpenAPI 3.1 description of the API, drawn from the schemas that check its requests. */
export function describeApi(): object {
  const schemas: Record<string, JsonSchema> = {};
  const convert = (schema: z.ZodType): JsonSchema => {
    const json = JSON.stringify(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }));
    const { $schema: _, $defs, ...rest } = JSON.parse(json.replaceAll('#/$defs/', '#/components/schemas/'));
    Object.assign(schemas, $defs);
    return rest;
  };
  const jsonOf = (schema: z.ZodType) => ({ content: { 'application/json': { schema: convert(schema) } } });
  const parametersOf = (input: z.ZodType) => {
    const { properties = {}, required = [] } = convert(input);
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
  const refused = (description: string) => ({ description, ...jsonOf(failure) });

  const paths: Record<string, Record<string, object>> = {};
  for (const [operationId, { route, summary, input, output }] of Object.entries(OPERATIONS)) {
    const [method, path] = route.split(' ');
    paths[path] ??= {};
    paths[path][method.toLowerCase()] = {
      operationId,
      summary,
      ...(method === 'GET'
        ? { parameters: parametersOf(input) }
        : { requestBody: { required: true, ...jsonOf(input) } }),
      responses: {
        200: output === float32 ? FLOAT32 : { description: summary, ...jsonOf(output) },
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
