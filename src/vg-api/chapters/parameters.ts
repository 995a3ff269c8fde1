import { Chapter } from '../chapter.js';
import type { ContextState } from '../context-state.js';
import { illegalArgument } from '../errors.js';
import type { Handle } from '../handles.js';
import type { ParameterAccess } from '../parameters/parameters.js';
import type { ContextParameter, ObjectParameter, ParameterValue } from '../parameters/value-types.js';

const AS_FLOAT = false;
const AS_INT = true;
const NOTHING = Object.freeze([]);

/**
 * Chapter 5: the parameters of the context and of objects. Getters return what was set, even where drawing clamps it.
 * A float becomes an integer by flooring, and setting a read-only parameter does nothing.
 */
export class ParameterCalls extends Chapter {
  static override readonly resultsOnError = {
    getfv: NOTHING,
    getiv: NOTHING,
    getParameterfv: NOTHING,
    getParameteriv: NOTHING,
  };

  /** Sets a scalar parameter of the context from a float, such as `VG.STROKE_LINE_WIDTH`. */
  setf<Token extends ContextParameter>(paramType: Token, value: ParameterValue<Token>): void {
    this.state.parameters.setScalar(paramType, value, AS_FLOAT);
  }

  /** Sets a scalar parameter of the context from an integer or a constant, such as `VG.FILL_RULE`. */
  seti<Token extends ContextParameter>(paramType: Token, value: ParameterValue<Token>): void {
    this.state.parameters.setScalar(paramType, value, AS_INT);
  }

  /** Sets a parameter of the context from floats, such as `VG.CLEAR_COLOR`. */
  setfv(paramType: ContextParameter, values: ArrayLike<number>): void {
    this.state.parameters.setVector(paramType, values, AS_FLOAT);
  }

  /** Sets a parameter of the context from integers, such as `VG.SCISSOR_RECTS`. */
  setiv(paramType: ContextParameter, values: ArrayLike<number>): void {
    this.state.parameters.setVector(paramType, values, AS_INT);
  }

  /** A scalar parameter of the context, as a float. */
  getf(paramType: ContextParameter): number {
    return this.state.parameters.getScalar(paramType, AS_FLOAT);
  }

  /** A scalar parameter of the context, as an integer or a constant. */
  geti<Token extends ContextParameter>(paramType: Token): ParameterValue<Token> {
    return this.state.parameters.getScalar(paramType, AS_INT) as ParameterValue<Token>;
  }

  /** How many elements `getfv` and `getiv` would return. */
  getVectorSize(paramType: ContextParameter): number {
    return this.state.parameters.getVector(paramType, AS_FLOAT).length;
  }

  /** Every element of a parameter of the context, as floats. */
  getfv(paramType: ContextParameter): number[] {
    return this.state.parameters.getVector(paramType, AS_FLOAT);
  }

  /** Every element of a parameter of the context, as integers. */
  getiv(paramType: ContextParameter): number[] {
    return this.state.parameters.getVector(paramType, AS_INT);
  }

  /** Sets a scalar parameter of an object from a float. */
  setParameterf<Token extends ObjectParameter>(object: Handle, paramType: Token, value: ParameterValue<Token>): void {
    parametersOf(this.state, object).setScalar(paramType, value, AS_FLOAT);
  }

  /** Sets a scalar parameter of an object from an integer or a constant, such as `VG.PAINT_TYPE`. */
  setParameteri<Token extends ObjectParameter>(object: Handle, paramType: Token, value: ParameterValue<Token>): void {
    parametersOf(this.state, object).setScalar(paramType, value, AS_INT);
  }

  /** Sets a parameter of an object from floats, such as `VG.PAINT_COLOR`. */
  setParameterfv(object: Handle, paramType: ObjectParameter, values: ArrayLike<number>): void {
    parametersOf(this.state, object).setVector(paramType, values, AS_FLOAT);
  }

  /** Sets a parameter of an object from integers. */
  setParameteriv(object: Handle, paramType: ObjectParameter, values: ArrayLike<number>): void {
    parametersOf(this.state, object).setVector(paramType, values, AS_INT);
  }

  /** A scalar parameter of an object, as a float. */
  getParameterf(object: Handle, paramType: ObjectParameter): number {
    return parametersOf(this.state, object).getScalar(paramType, AS_FLOAT);
  }

  /** A scalar parameter of an object, as an integer or a constant. */
  getParameteri<Token extends ObjectParameter>(object: Handle, paramType: Token): ParameterValue<Token> {
    return parametersOf(this.state, object).getScalar(paramType, AS_INT) as ParameterValue<Token>;
  }

  /** How many elements `getParameterfv` and `getParameteriv` would return. */
  getParameterVectorSize(object: Handle, paramType: ObjectParameter): number {
    return parametersOf(this.state, object).getVector(paramType, AS_FLOAT).length;
  }

  /** Every element of a parameter of an object, as floats. */
  getParameterfv(object: Handle, paramType: ObjectParameter): number[] {
    return parametersOf(this.state, object).getVector(paramType, AS_FLOAT);
  }

  /** Every element of a parameter of an object, as integers. */
  getParameteriv(object: Handle, paramType: ObjectParameter): number[] {
    return parametersOf(this.state, object).getVector(paramType, AS_INT);
  }
}

function parametersOf(state: ContextState, object: Handle): ParameterAccess {
  const { parameters } = state.objects.getAny(object, 'object');
  if (parameters === undefined) throw illegalArgument('object', 'must be of a kind that has parameters');
  return parameters;
}
