import * as z from "zod/mini";

/** Options by their names in camelCase. One list serves the command, the library, the API and `dataset.json`. */
export type OptionShape = Record<string, z.ZodMiniOptional>;
export type OptionsOf<Shape extends OptionShape> = z.infer<z.ZodMiniObject<Shape>>;

export const text = z.string().check(z.minLength(1));

export function option<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> {
  const optional = z.optional(schema);
  z.globalRegistry.add(optional, { description });
  return optional;
}

export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
