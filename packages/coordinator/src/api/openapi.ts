import { attemptRecord, ERROR_STATUS, jobStatus, taskError, workerStatus } from '@spotbatch/protocol';
import { z } from 'zod';
import { ACCESS } from './access.ts';
import { type Bytes, isBytes, isLines, type Lines, type Route } from './route.ts';
import { ROUTES } from './routes/index.ts';

type Schema = z.core.JSONSchema.BaseSchema;

const refusal = z.object({
  error: z.object({
    code: z.enum(Object.keys(ERROR_STATUS)),
    message: z.string(),
    problems: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
  }),
});

/** These get a name, so that a generated client has one type for each. */
const NAMED = {
  JobStatus: jobStatus,
  Attempt: attemptRecord,
  TaskError: taskError,
  Worker: workerStatus,
  Refusal: refusal,
};
const NAMES = new Map<unknown, string>(Object.entries(NAMED).map(([name, rule]) => [rule, name]));

/** As input: a duration is then its text, and an answer's objects are open to the fields of later versions. */
function schemaOf(rule: z.ZodType, isDefinition = false): Schema {
  const { $schema, ...schema } = z.toJSONSchema(rule, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      if (jsonSchema.format === 'date-time') delete jsonSchema.pattern;
      if (!NAMES.has(zodSchema) || (isDefinition && Object.is(zodSchema, rule))) return;
      for (const key of Object.keys(jsonSchema)) delete jsonSchema[key];
      jsonSchema.$ref = `#/components/schemas/${NAMES.get(zodSchema)}`;
    },
  });
  return schema;
}

function contentOf(rule: z.ZodType | Lines | Bytes) {
  if (isBytes(rule)) return { [rule.mediaType]: {} };
  return isLines(rule)
    ? { 'application/x-ndjson': { schema: schemaOf(rule.line) } }
    : { 'application/json': { schema: schemaOf(rule) } };
}

function parametersOf({ params = {}, query, method }: Route) {
  const { properties = {}, required = [] } = query ? schemaOf(query) : {};
  const header = (name: string) => ({ $ref: `#/components/parameters/${name}` });
  return [
    ...Object.entries(params).map(([name, [, rule]]) => ({ name, in: 'path', required: true, schema: schemaOf(rule) })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
    header('Team'),
    ...(method === 'GET' ? [] : [header('IdempotencyKey')]),
  ];
}

function operationOf(route: Route) {
  const { body } = route;
  const content = contentOf(route.answer);
  return {
    operationId: route.name,
    summary: route.summary,
    description: `Needs ${ACCESS[route.access]}.`,
    'x-access': route.access,
    parameters: parametersOf(route),
    ...(body && { requestBody: { required: isLines(body) || !body.safeParse({}).success, content: contentOf(body) } }),
    responses: {
      200: { description: 'Done.', content },
      ...(route.creates && { 201: { description: 'Created.', content } }),
      default: { description: 'Refused, or failed.', content: contentOf(refusal) },
    },
  };
}

/** The OpenAPI 3.1 document of the API. */
export function openApiDocument() {
  const paths: Record<string, Record<string, ReturnType<typeof operationOf>>> = {};
  for (const route of ROUTES) {
    const path = `/v1${route.path.replace(/:(\w+)/g, '{$1}')}`;
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route) };
  }
  const header = (name: string, description: string) => ({
    name,
    in: 'header',
    description,
    schema: { type: 'string' },
  });
  return {
    openapi: '3.1.0',
    info: {
      title: 'spotbatch',
      version: '1',
      description: 'Runs batch jobs to completion on machines that can vanish.',
    },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      parameters: {
        Team: header('Spotbatch-Team', 'The team that the admin acts in. Without it: default, or all teams in a list.'),
        IdempotencyKey: header('Idempotency-Key', 'The same on every try of one write, so that it is applied once.'),
      },
      schemas: Object.fromEntries(Object.values(NAMED).map((rule) => [NAMES.get(rule), schemaOf(rule, true)])),
    },
  };
}
