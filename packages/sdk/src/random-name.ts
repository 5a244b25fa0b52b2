/** 80 random bits as hexadecimal text. `randomUUID` is missing from pages served over plain HTTP. */
export function randomName(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
