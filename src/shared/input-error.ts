/**
 * A user's mistake, such as a file that cannot be read. The message names the place and the cause,
 * and is shown as it is: an alert on the page, exit status 2 on the command line.
 */
export class InputError extends Error {
  override name = 'InputError';
}
