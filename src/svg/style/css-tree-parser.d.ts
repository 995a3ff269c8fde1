// css-tree's parser alone, which loads in a third of the time that the whole library takes, has no types of its own.
declare module 'css-tree/parser' {
  export { parse as default } from 'css-tree';
}
