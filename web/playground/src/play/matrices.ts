/** Between amble's matrices, of three rows, and those of three.js. */
import { Matrix4 } from "three";

export const MATRIX_FLOATS = 12;

export function matrixAt(rows: Float32Array, index = 0, matrix = new Matrix4()): Matrix4 {
  matrix.identity();
  for (let i = 0; i < MATRIX_FLOATS; i++) matrix.elements[i] = rows[MATRIX_FLOATS * index + i];
  return matrix.transpose();
}

export function rowsOf(matrix: Matrix4): Float32Array {
  return new Float32Array(matrix.clone().transpose().elements.slice(0, MATRIX_FLOATS));
}
