/** What a member, a host or a zone may be called. */
export const NAME_PATTERN = /^[a-z\d][\w.-]{0,62}$/i;
