/** Reads a column that holds JSON. Undefined means that it is damaged, which must stop nothing but its own row. */
export function parseStored(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
