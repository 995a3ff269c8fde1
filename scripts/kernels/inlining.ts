// Kernels are written as many small functions, and decorators on functions are not TypeScript. So every function is
// inlined, except one whose doc comment says `@outOfLine`. A literal argument then specialises it like a template.
import * as AS from 'assemblyscript';

function functionsIn(statements: readonly AS.Statement[]): AS.FunctionDeclaration[] {
  return statements.flatMap((statement) => {
    if (statement instanceof AS.ClassDeclaration) return functionsIn(statement.members);
    return statement instanceof AS.FunctionDeclaration && statement.body ? [statement] : [];
  });
}

function docComment({ range }: AS.FunctionDeclaration): string {
  const before = range.source.text.slice(0, range.start).trimEnd();
  return before.endsWith('*/') ? before.slice(before.lastIndexOf('/**')) : '';
}

export function inlineByDefault(parser: AS.Parser): void {
  for (const source of parser.sources.filter(({ isLibrary }) => !isLibrary)) {
    for (const declaration of functionsIn(source.statements)) {
      if (docComment(declaration).includes('@outOfLine')) continue;
      const { range } = declaration;
      (declaration.decorators ??= []).push(
        AS.Node.createDecorator(AS.Node.createIdentifierExpression('inline', range), null, range),
      );
    }
  }
}
