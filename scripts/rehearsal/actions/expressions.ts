/** `${{ … }}`, evaluated by GitHub's own library. */
import { data, Evaluator, Lexer, Parser } from "@actions/expressions";

function evaluate(expression: string, context: object): string {
  const { tokens } = new Lexer(expression).lex();
  const tree = new Parser(tokens, Object.keys(context), []).parse();
  const values = JSON.parse(JSON.stringify(context), data.reviver) as data.Dictionary;
  return new Evaluator(tree, values).evaluate().coerceString();
}

export function holds(condition: string, context: object): boolean {
  return evaluate(`!!(${condition})`, context) === "true";
}

export function interpolate(values: Record<string, string>, context: object): Record<string, string> {
  const fill = (text: string) =>
    text.replace(/\$\{\{(.*?)\}\}/g, (_, inner: string) => evaluate(inner, context));
  return Object.fromEntries(Object.entries(values).map(([name, text]) => [name, fill(text)]));
}
