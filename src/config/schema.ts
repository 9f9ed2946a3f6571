import { asObject } from "../platform/json.ts";
import {
  CONFIG_FORMAT,
  type Field,
  FIELDS,
  type Fields,
  MAX_LIST_ITEMS,
  MAX_PATTERN_LENGTH,
  SECONDS,
  STACK_COMMANDS,
  STACK_LISTS,
} from "./fields.ts";
import { DEFAULT_CONFIG } from "./model.ts";

const TEXT = { type: "string", minLength: 1 };
const WORDS = { anyOf: [TEXT, { type: "array", items: { type: "string" }, minItems: 1 }] };

function objectOf(properties: object): object {
  return { type: "object", additionalProperties: false, properties };
}

function propertiesOf(fields: Fields, defaults: unknown): object {
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => {
      const value = asObject(defaults)[name];
      const usual = field.type === "group" ? undefined : value;
      return [name, { description: field.summary, ...schemaOf(field, value), default: usual }];
    }),
  );
}

function schemaOf(field: Field, defaults?: unknown): object {
  switch (field.type) {
    case "group":
      return objectOf(propertiesOf(field.fields, defaults));
    case "choice":
      return { enum: field.choices };
    case "number":
      return { type: "number", minimum: field.min, maximum: field.max };
    case "boolean":
      return { type: "boolean" };
    case "url":
      return { type: "string", pattern: "^(https?://|$)" };
    case "texts":
    case "paths":
      return {
        type: "array",
        maxItems: MAX_LIST_ITEMS,
        items: { ...TEXT, maxLength: MAX_PATTERN_LENGTH },
      };
    case "headers":
      return { type: "object", additionalProperties: { type: "string" } };
    case "stack":
      return objectOf(
        Object.fromEntries([...STACK_LISTS, ...STACK_COMMANDS].map((name) => [name, WORDS])),
      );
    case "checks": {
      const check = objectOf({
        name: TEXT,
        command: WORDS,
        timeout: schemaOf(SECONDS),
        background: { type: "boolean" },
      });
      return { type: "array", items: { ...check, required: ["command"] } };
    }
  }
}

/** The JSON Schema of `config.jsonc` and `.clawback.jsonc`. */
export function configSchema(): object {
  const settings = propertiesOf(FIELDS, DEFAULT_CONFIG);
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Clawback config",
    allowTrailingCommas: true,
    ...objectOf({
      $schema: { type: "string" },
      version: { description: "The format of this file.", const: CONFIG_FORMAT },
      ...settings,
      projects: {
        description: "In the user's file: settings for one folder and all below it, by its path.",
        type: "object",
        additionalProperties: objectOf(
          Object.fromEntries(
            Object.keys(settings).map((name) => [name, { $ref: `#/properties/${name}` }]),
          ),
        ),
      },
    }),
  };
}
