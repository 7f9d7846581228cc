// Duel: its options, content, view, moves and events. The rule numbers are those of docs/duel.md.
// Nothing in this game is secret.
//
// Districts are numbered 1 to 9 and the spaces of the track 1 to 12. Each space faces the line of
// three districts beside it: near, middle, far.
//
//          1   2   3
//     12  [1] [2] [3]  4
//     11  [4] [5] [6]  5
//     10  [7] [8] [9]  6
//          9   8   7
import { enumDesc, fileDesc, messageDesc } from "@bufbuild/protobuf/codegenv2";
/**
 * Describes the file rapsheet/games/duel/v1/duel.proto.
 */
export const file_rapsheet_games_duel_v1_duel = /*@__PURE__*/ fileDesc("CiFyYXBzaGVldC9nYW1lcy9kdWVsL3YxL2R1ZWwucHJvdG8SFnJhcHNoZWV0LmdhbWVzLmR1ZWwudjEiVQoEVGlsZRIuCgRraW5kGAEgASgOMiAucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5UaWxlS2luZBINCgV2YWx1ZRgCIAEoDRIOCgZwb2xpY2UYAyABKA0idwoHT3B0aW9ucxIuCgZzaGFkb3cYASABKA4yHi5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlNoYWRvdxIuCgZyZWNpcGUYAiABKA4yHi5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlJlY2lwZRIMCgRsYWlyGAMgASgNIn8KB0NvbnRlbnQSMAoFdGlsZXMYASADKAsyIS5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlRpbGVTdGFjaxINCgVib251cxgCIAEoDRIzCglzY2VuYXJpb3MYAyADKAsyIC5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlNjZW5hcmlvImkKCVRpbGVTdGFjaxIuCgRraW5kGAEgASgOMiAucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5UaWxlS2luZBINCgV2YWx1ZRgCIAEoDRIOCgZwb2xpY2UYAyABKA0SDQoFY291bnQYBCABKA0ihQIKCFNjZW5hcmlvEgoKAmlkGAEgASgJEg0KBXRpdGxlGAIgASgJEg0KBXN0b3J5GAMgASgJEjAKB29wdGlvbnMYBCABKAsyHy5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLk9wdGlvbnMSMQoGcGxheWVyGAUgASgLMiEucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5IZWFkU3RhcnQSNAoJc3luZGljYXRlGAYgASgLMiEucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5IZWFkU3RhcnQSNAoJb2JqZWN0aXZlGAcgASgLMiEucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5PYmplY3RpdmUiPgoJSGVhZFN0YXJ0Eg4KBnBvaW50cxgBIAEoDRIPCgdwb3Rpb25zGAIgASgNEhAKCGhlbmNobWVuGAMgAygNIloKCU9iamVjdGl2ZRIOCgZtYXJnaW4YASABKA0SEgoKbW9ub3BvbGllcxgCIAEoDRIUCgx3YW50ZWRfbGltaXQYAyABKA0SEwoLY2VudHJlX3dpbnMYBCABKA0i0wQKBFZpZXcSLAoFcGhhc2UYASABKA4yHS5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlBoYXNlEg0KBXJvdW5kGAIgASgNEgwKBHNlYXQYAyABKA0SEgoKc3RhcnRfc2VhdBgEIAEoDRIUCgx0dXJuc19wbGF5ZWQYBSABKA0SDAoEZGljZRgGIAMoDRIUCgxwb3Rpb25fZHJ1bmsYByABKAgSMwoJZGlzdHJpY3RzGAggAygLMiAucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5EaXN0cmljdBIrCgVnYW5ncxgJIAMoCzIcLnJhcHNoZWV0LmdhbWVzLmR1ZWwudjEuR2FuZxIuCgZzaGFkb3cYCiABKA4yHi5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlNoYWRvdxIuCgZyZWNpcGUYCyABKA4yHi5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlJlY2lwZRIUCgxzaGFkb3dfc3BhY2UYDCABKA0SDAoEbGFpchgNIAEoDRIZChFyZXZlcnNlZF9kaXN0cmljdBgOIAEoDRISCgpsYWlyX3ByaXplGA8gASgNEhAKCGRpc3RyaWN0GBAgASgNEi0KBnRha2VycxgRIAMoDjIdLnJhcHNoZWV0LmdhbWVzLmR1ZWwudjEuUGFydHkSEQoJYmFnX2NvdW50GBIgASgNEhUKDWRpc2NhcmRfY291bnQYEyABKA0SMgoIcHJvZ3Jlc3MYFCABKAsyIC5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlByb2dyZXNzInkKCERpc3RyaWN0Eg4KBm51bWJlchgBIAEoDRIQCghoZW5jaG1lbhgCIAMoDRIOCgZwb2xpY2UYAyABKA0SKwoFdGlsZXMYBCADKAsyHC5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlRpbGUSDgoGcG90aW9uGAUgASgIIqYBCgRHYW5nEg0KBXNjb3JlGAEgASgNEg0KBXNwYWNlGAIgASgNEg4KBnN1cHBseRgDIAEoDRIPCgdwb3Rpb25zGAQgASgNEhMKC2FjdGlvbl9kaWNlGAUgAygNEhQKDHdhbnRlZF9sZXZlbBgGIAEoDRIQCghnYW1ibGluZxgHIAEoDRIPCgd3ZWFwb25zGAggASgNEhEKCXNtdWdnbGluZxgJIAEoDSLEAQoIUHJvZ3Jlc3MSNAoJb2JqZWN0aXZlGAEgASgLMiEucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5PYmplY3RpdmUSEwoLZGVzY3JpcHRpb24YAiABKAkSDAoEbGVhZBgDIAEoERISCgptb25vcG9saWVzGAQgASgNEhwKFGhpZ2hlc3Rfd2FudGVkX2xldmVsGAUgASgNEhMKC2NlbnRyZV93aW5zGAYgASgNEhAKA21ldBgHIAEoCEgAiAEBQgYKBF9tZXQiGAoHUGlja0RpZRINCgV2YWx1ZRgBIAEoDSINCgtEcmlua1BvdGlvbiIsCghBbHRlckRpZRINCgV2YWx1ZRgBIAEoDRIRCgluZXdfdmFsdWUYAiABKA0iGwoKUmVyb2xsRGljZRINCgV2YWx1ZRgBIAEoDSKTAQoJU3dhcFRpbGVzEhAKCGRpc3RyaWN0GAEgASgNEioKBHRpbGUYAiABKAsyHC5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlRpbGUSFgoOb3RoZXJfZGlzdHJpY3QYAyABKA0SMAoKb3RoZXJfdGlsZRgEIAEoCzIcLnJhcHNoZWV0LmdhbWVzLmR1ZWwudjEuVGlsZSJLCgtSZXBsYWNlVGlsZRIQCghkaXN0cmljdBgBIAEoDRIqCgR0aWxlGAIgASgLMhwucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5UaWxlIiAKDEFkZFBvbGljZW1hbhIQCghkaXN0cmljdBgBIAEoDSI6CgxNb3ZlSGVuY2htYW4SFQoNZnJvbV9kaXN0cmljdBgBIAEoDRITCgt0b19kaXN0cmljdBgCIAEoDSJNCgtSZW1vdmVQaWVjZRIQCghkaXN0cmljdBgBIAEoDRIsCgVwYXJ0eRgCIAEoDjIdLnJhcHNoZWV0LmdhbWVzLmR1ZWwudjEuUGFydHkiNwoLQWRkSGVuY2htZW4SEAoIZGlzdHJpY3QYASABKA0SFgoOb3RoZXJfZGlzdHJpY3QYAiABKA0iSwoJUmVpbmZvcmNlEhAKCGRpc3RyaWN0GAEgASgNEiwKBXBhcnR5GAIgASgOMh0ucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5QYXJ0eSIWChREZWNsaW5lUmVpbmZvcmNlbWVudCJECghUYWtlVGlsZRIqCgR0aWxlGAEgASgLMhwucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5UaWxlEgwKBGtlZXAYAiABKAgifAoMRHVlbFByZXBhcmVkEi4KBnNoYWRvdxgBIAEoDjIeLnJhcHNoZWV0LmdhbWVzLmR1ZWwudjEuU2hhZG93Ei4KBnJlY2lwZRgCIAEoDjIeLnJhcHNoZWV0LmdhbWVzLmR1ZWwudjEuUmVjaXBlEgwKBGxhaXIYAyABKA0iVQoOSGVhZFN0YXJ0R2l2ZW4SDAoEc2VhdBgBIAEoDRI1CgpoZWFkX3N0YXJ0GAIgASgLMiEucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5IZWFkU3RhcnQiMQoMUm91bmRTdGFydGVkEg0KBXJvdW5kGAEgASgNEhIKCnN0YXJ0X3NlYXQYAiABKA0iTAoKVGlsZXNEZWFsdBIrCgV0aWxlcxgBIAMoCzIcLnJhcHNoZWV0LmdhbWVzLmR1ZWwudjEuVGlsZRIRCglkaXN0cmljdHMYAiADKA0iHAoLQmFnUmVmaWxsZWQSDQoFY291bnQYASABKA0iHAoKRGljZVJvbGxlZBIOCgZyb2xsZWQYASADKA0iPwoRTW92ZW1lbnREaWVQaWNrZWQSDAoEc2VhdBgBIAEoDRINCgV2YWx1ZRgCIAEoDRINCgVzcGFjZRgDIAEoDSJBCg5IZW5jaG1lblBsYWNlZBIMCgRzZWF0GAEgASgNEhEKCWRpc3RyaWN0cxgCIAMoDRIOCgZjb3VudHMYAyADKA0iRAoPQWN0aW9uRGllUGlja2VkEgwKBHNlYXQYASABKA0SDQoFdmFsdWUYAiABKA0SFAoMd2FudGVkX2xldmVsGAMgASgNIjAKDlBvbGljZW1hbkFkZGVkEgwKBHNlYXQYASABKA0SEAoIZGlzdHJpY3QYAiABKA0iSQoNSGVuY2htYW5Nb3ZlZBIMCgRzZWF0GAEgASgNEhUKDWZyb21fZGlzdHJpY3QYAiABKA0SEwoLdG9fZGlzdHJpY3QYAyABKA0iXAoMUGllY2VSZW1vdmVkEgwKBHNlYXQYASABKA0SEAoIZGlzdHJpY3QYAiABKA0SLAoFcGFydHkYAyABKA4yHS5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlBhcnR5IkcKDUhlbmNobWVuQWRkZWQSDAoEc2VhdBgBIAEoDRIQCghkaXN0cmljdBgCIAEoDRIWCg5vdGhlcl9kaXN0cmljdBgDIAEoDSIsCg1BY3Rpb25Ta2lwcGVkEgwKBHNlYXQYASABKA0SDQoFdmFsdWUYAiABKA0iSwoLUG90aW9uRHJ1bmsSDAoEc2VhdBgBIAEoDRIuCgZyZWNpcGUYAiABKA4yHi5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlJlY2lwZSI8CgpEaWVBbHRlcmVkEgwKBHNlYXQYASABKA0SDQoFdmFsdWUYAiABKA0SEQoJbmV3X3ZhbHVlGAMgASgNIi0KDERpY2VSZXJvbGxlZBINCgV2YWx1ZRgBIAEoDRIOCgZyb2xsZWQYAiADKA0ipAEKDFRpbGVzU3dhcHBlZBIMCgRzZWF0GAEgASgNEhAKCGRpc3RyaWN0GAIgASgNEioKBHRpbGUYAyABKAsyHC5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlRpbGUSFgoOb3RoZXJfZGlzdHJpY3QYBCABKA0SMAoKb3RoZXJfdGlsZRgFIAEoCzIcLnJhcHNoZWV0LmdhbWVzLmR1ZWwudjEuVGlsZSJaCgxUaWxlQmFuaXNoZWQSDAoEc2VhdBgBIAEoDRIQCghkaXN0cmljdBgCIAEoDRIqCgR0aWxlGAMgASgLMhwucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5UaWxlIkwKDFRpbGVDb25qdXJlZBIQCghkaXN0cmljdBgBIAEoDRIqCgR0aWxlGAIgASgLMhwucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5UaWxlIisKC1NoYWRvd01vdmVkEg0KBXZhbHVlGAEgASgNEg0KBXNwYWNlGAIgASgNIsgBCgtTaGFkb3dBY3RlZBIuCgZzaGFkb3cYASABKA4yHi5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlNoYWRvdxINCgV2YWx1ZRgCIAEoDRIzCgZwaWVjZXMYAyADKAsyIy5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlBpZWNlQ2hhbmdlEhYKDndhbnRlZF9jaGFuZ2VzGAQgAygREhkKEXJldmVyc2VkX2Rpc3RyaWN0GAUgASgNEhIKCmxhaXJfcHJpemUYBiABKA0iXQoLUGllY2VDaGFuZ2USEAoIZGlzdHJpY3QYASABKA0SLAoFcGFydHkYAiABKA4yHS5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlBhcnR5Eg4KBmNoYW5nZRgDIAEoESImChRXYW50ZWRMZXZlbHNDb21wYXJlZBIOCgZsZXZlbHMYASADKA0iaQoKUmVpbmZvcmNlZBIMCgRzZWF0GAEgASgNEhAKCGRpc3RyaWN0GAIgASgNEiwKBXBhcnR5GAMgASgOMh0ucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5QYXJ0eRINCgVjb3VudBgEIAEoDSIlChVSZWluZm9yY2VtZW50RGVjbGluZWQSDAoEc2VhdBgBIAEoDSIwCgxEaXN0cmljdFRpZWQSEAoIZGlzdHJpY3QYASABKA0SDgoGcGllY2VzGAIgAygNInMKD0Rpc3RyaWN0U2V0dGxlZBIQCghkaXN0cmljdBgBIAEoDRIOCgZwaWVjZXMYAiADKA0SLgoHcmFua2luZxgDIAMoDjIdLnJhcHNoZWV0LmdhbWVzLmR1ZWwudjEuUGFydHkSDgoGcG90aW9uGAQgASgIIoUBCglUaWxlVGFrZW4SEAoIZGlzdHJpY3QYASABKA0SLAoFcGFydHkYAiABKA4yHS5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlBhcnR5EioKBHRpbGUYAyABKAsyHC5yYXBzaGVldC5nYW1lcy5kdWVsLnYxLlRpbGUSDAoEa2VwdBgEIAEoCCJPCg5UaWxlc0Rpc2NhcmRlZBIQCghkaXN0cmljdBgBIAEoDRIrCgV0aWxlcxgCIAMoCzIcLnJhcHNoZWV0LmdhbWVzLmR1ZWwudjEuVGlsZSJrCgxQb2ludHNTY29yZWQSDAoEc2VhdBgBIAEoDRIOCgZwb2ludHMYAiABKA0SLgoGc291cmNlGAMgASgOMh4ucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5Tb3VyY2USDQoFc2NvcmUYBCABKA0ikAEKDkJ1c2luZXNzU2NvcmVkEjIKCGJ1c2luZXNzGAEgASgOMiAucmFwc2hlZXQuZ2FtZXMuZHVlbC52MS5UaWxlS2luZBIMCgRrZXB0GAIgAygNEhEKBHNlYXQYAyABKA1IAIgBARIOCgZwb2ludHMYBCABKA0SEAoIbW9ub3BvbHkYBSABKAhCBwoFX3NlYXQiMAoPT2JqZWN0aXZlSnVkZ2VkEhAKCHNjZW5hcmlvGAEgASgJEgsKA21ldBgCIAEoCCpUCgVQYXJ0eRIVChFQQVJUWV9VTlNQRUNJRklFRBAAEhAKDFBBUlRZX1NFQVRfMBABEhAKDFBBUlRZX1NFQVRfMRACEhAKDFBBUlRZX1BPTElDRRADKoEBCghUaWxlS2luZBIZChVUSUxFX0tJTkRfVU5TUEVDSUZJRUQQABIWChJUSUxFX0tJTkRfR0FNQkxJTkcQARIVChFUSUxFX0tJTkRfV0VBUE9OUxACEhcKE1RJTEVfS0lORF9TTVVHR0xJTkcQAxISCg5USUxFX0tJTkRfTE9PVBAEKqECCgZTaGFkb3cSFgoSU0hBRE9XX1VOU1BFQ0lGSUVEEAASEwoPU0hBRE9XX0lORk9STUVSEAESEQoNU0hBRE9XX0JSSUJFUhACEhEKDVNIQURPV19SRUFQRVIQAxISCg5TSEFET1dfQVZFTkdFUhAEEhEKDVNIQURPV19QQVRST04QBRISCg5TSEFET1dfU0hJRlRFUhAGEhQKEFNIQURPV19UUklDS1NURVIQBxIRCg1TSEFET1dfU05JVENIEAgSEQoNU0hBRE9XX0ZPUkdFUhAJEg8KC1NIQURPV19KSU5YEAoSFwoTU0hBRE9XX0NPTU1JU1NJT05FUhALEhAKDFNIQURPV19GRU5DRRAMEhEKDVNIQURPV19MQVdZRVIQDSrMAQoGUmVjaXBlEhYKElJFQ0lQRV9VTlNQRUNJRklFRBAAEhMKD1JFQ0lQRV9SRVZFUlNBTBABEhEKDVJFQ0lQRV9BTUJVU0gQAhIQCgxSRUNJUEVfU1dBUk0QAxIRCg1SRUNJUEVfTUlSUk9SEAQSEAoMUkVDSVBFX05VREdFEAUSEAoMUkVDSVBFX0NIQU9TEAYSEQoNUkVDSVBFX1NXSVRDSBAHEhIKDlJFQ0lQRV9DT05KVVJFEAgSEgoOUkVDSVBFX1RSSUJVVEUQCSqQAwoFUGhhc2USFQoRUEhBU0VfVU5TUEVDSUZJRUQQABITCg9QSEFTRV9QUkVQQVJJTkcQARITCg9QSEFTRV9ORVdfUk9VTkQQAhIRCg1QSEFTRV9ERUFMSU5HEAMSFgoSUEhBU0VfTU9WRU1FTlRfRElFEAQSEQoNUEhBU0VfUExBQ0lORxAFEhAKDFBIQVNFX0pJTlhFRBAGEhQKEFBIQVNFX0FDVElPTl9ESUUQBxIQCgxQSEFTRV9BQ1RJT04QCBIQCgxQSEFTRV9QT1RJT04QCRITCg9QSEFTRV9DT05KVVJJTkcQChIVChFQSEFTRV9TSEFET1dfTU9WRRALEhcKE1BIQVNFX1NIQURPV19BQ1RJT04QDBIXChNQSEFTRV9XQU5URURfTEVWRUxTEA0SFwoTUEhBU0VfUkVJTkZPUkNFTUVOVBAOEhEKDVBIQVNFX1JBTktJTkcQDxIPCgtQSEFTRV9USUxFUxAQEhEKDVBIQVNFX0JPTlVTRVMQERIOCgpQSEFTRV9PVkVSEBIqbwoGU291cmNlEhYKElNPVVJDRV9VTlNQRUNJRklFRBAAEg8KC1NPVVJDRV9MT09UEAESFgoSU09VUkNFX0NBU0hFRF9USUxFEAISEgoOU09VUkNFX1RSSUJVVEUQAxIQCgxTT1VSQ0VfRkVOQ0UQBGIGcHJvdG8z");
/**
 * Describes the message rapsheet.games.duel.v1.Tile.
 * Use `create(TileSchema)` to create a new message.
 */
export const TileSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 0);
/**
 * Describes the message rapsheet.games.duel.v1.Options.
 * Use `create(OptionsSchema)` to create a new message.
 */
export const OptionsSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 1);
/**
 * Describes the message rapsheet.games.duel.v1.Content.
 * Use `create(ContentSchema)` to create a new message.
 */
export const ContentSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 2);
/**
 * Describes the message rapsheet.games.duel.v1.TileStack.
 * Use `create(TileStackSchema)` to create a new message.
 */
export const TileStackSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 3);
/**
 * Describes the message rapsheet.games.duel.v1.Scenario.
 * Use `create(ScenarioSchema)` to create a new message.
 */
export const ScenarioSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 4);
/**
 * Describes the message rapsheet.games.duel.v1.HeadStart.
 * Use `create(HeadStartSchema)` to create a new message.
 */
export const HeadStartSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 5);
/**
 * Describes the message rapsheet.games.duel.v1.Objective.
 * Use `create(ObjectiveSchema)` to create a new message.
 */
export const ObjectiveSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 6);
/**
 * Describes the message rapsheet.games.duel.v1.View.
 * Use `create(ViewSchema)` to create a new message.
 */
export const ViewSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 7);
/**
 * Describes the message rapsheet.games.duel.v1.District.
 * Use `create(DistrictSchema)` to create a new message.
 */
export const DistrictSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 8);
/**
 * Describes the message rapsheet.games.duel.v1.Gang.
 * Use `create(GangSchema)` to create a new message.
 */
export const GangSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 9);
/**
 * Describes the message rapsheet.games.duel.v1.Progress.
 * Use `create(ProgressSchema)` to create a new message.
 */
export const ProgressSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 10);
/**
 * Describes the message rapsheet.games.duel.v1.PickDie.
 * Use `create(PickDieSchema)` to create a new message.
 */
export const PickDieSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 11);
/**
 * Describes the message rapsheet.games.duel.v1.DrinkPotion.
 * Use `create(DrinkPotionSchema)` to create a new message.
 */
export const DrinkPotionSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 12);
/**
 * Describes the message rapsheet.games.duel.v1.AlterDie.
 * Use `create(AlterDieSchema)` to create a new message.
 */
export const AlterDieSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 13);
/**
 * Describes the message rapsheet.games.duel.v1.RerollDice.
 * Use `create(RerollDiceSchema)` to create a new message.
 */
export const RerollDiceSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 14);
/**
 * Describes the message rapsheet.games.duel.v1.SwapTiles.
 * Use `create(SwapTilesSchema)` to create a new message.
 */
export const SwapTilesSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 15);
/**
 * Describes the message rapsheet.games.duel.v1.ReplaceTile.
 * Use `create(ReplaceTileSchema)` to create a new message.
 */
export const ReplaceTileSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 16);
/**
 * Describes the message rapsheet.games.duel.v1.AddPoliceman.
 * Use `create(AddPolicemanSchema)` to create a new message.
 */
export const AddPolicemanSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 17);
/**
 * Describes the message rapsheet.games.duel.v1.MoveHenchman.
 * Use `create(MoveHenchmanSchema)` to create a new message.
 */
export const MoveHenchmanSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 18);
/**
 * Describes the message rapsheet.games.duel.v1.RemovePiece.
 * Use `create(RemovePieceSchema)` to create a new message.
 */
export const RemovePieceSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 19);
/**
 * Describes the message rapsheet.games.duel.v1.AddHenchmen.
 * Use `create(AddHenchmenSchema)` to create a new message.
 */
export const AddHenchmenSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 20);
/**
 * Describes the message rapsheet.games.duel.v1.Reinforce.
 * Use `create(ReinforceSchema)` to create a new message.
 */
export const ReinforceSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 21);
/**
 * Describes the message rapsheet.games.duel.v1.DeclineReinforcement.
 * Use `create(DeclineReinforcementSchema)` to create a new message.
 */
export const DeclineReinforcementSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 22);
/**
 * Describes the message rapsheet.games.duel.v1.TakeTile.
 * Use `create(TakeTileSchema)` to create a new message.
 */
export const TakeTileSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 23);
/**
 * Describes the message rapsheet.games.duel.v1.DuelPrepared.
 * Use `create(DuelPreparedSchema)` to create a new message.
 */
export const DuelPreparedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 24);
/**
 * Describes the message rapsheet.games.duel.v1.HeadStartGiven.
 * Use `create(HeadStartGivenSchema)` to create a new message.
 */
export const HeadStartGivenSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 25);
/**
 * Describes the message rapsheet.games.duel.v1.RoundStarted.
 * Use `create(RoundStartedSchema)` to create a new message.
 */
export const RoundStartedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 26);
/**
 * Describes the message rapsheet.games.duel.v1.TilesDealt.
 * Use `create(TilesDealtSchema)` to create a new message.
 */
export const TilesDealtSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 27);
/**
 * Describes the message rapsheet.games.duel.v1.BagRefilled.
 * Use `create(BagRefilledSchema)` to create a new message.
 */
export const BagRefilledSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 28);
/**
 * Describes the message rapsheet.games.duel.v1.DiceRolled.
 * Use `create(DiceRolledSchema)` to create a new message.
 */
export const DiceRolledSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 29);
/**
 * Describes the message rapsheet.games.duel.v1.MovementDiePicked.
 * Use `create(MovementDiePickedSchema)` to create a new message.
 */
export const MovementDiePickedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 30);
/**
 * Describes the message rapsheet.games.duel.v1.HenchmenPlaced.
 * Use `create(HenchmenPlacedSchema)` to create a new message.
 */
export const HenchmenPlacedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 31);
/**
 * Describes the message rapsheet.games.duel.v1.ActionDiePicked.
 * Use `create(ActionDiePickedSchema)` to create a new message.
 */
export const ActionDiePickedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 32);
/**
 * Describes the message rapsheet.games.duel.v1.PolicemanAdded.
 * Use `create(PolicemanAddedSchema)` to create a new message.
 */
export const PolicemanAddedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 33);
/**
 * Describes the message rapsheet.games.duel.v1.HenchmanMoved.
 * Use `create(HenchmanMovedSchema)` to create a new message.
 */
export const HenchmanMovedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 34);
/**
 * Describes the message rapsheet.games.duel.v1.PieceRemoved.
 * Use `create(PieceRemovedSchema)` to create a new message.
 */
export const PieceRemovedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 35);
/**
 * Describes the message rapsheet.games.duel.v1.HenchmenAdded.
 * Use `create(HenchmenAddedSchema)` to create a new message.
 */
export const HenchmenAddedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 36);
/**
 * Describes the message rapsheet.games.duel.v1.ActionSkipped.
 * Use `create(ActionSkippedSchema)` to create a new message.
 */
export const ActionSkippedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 37);
/**
 * Describes the message rapsheet.games.duel.v1.PotionDrunk.
 * Use `create(PotionDrunkSchema)` to create a new message.
 */
export const PotionDrunkSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 38);
/**
 * Describes the message rapsheet.games.duel.v1.DieAltered.
 * Use `create(DieAlteredSchema)` to create a new message.
 */
export const DieAlteredSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 39);
/**
 * Describes the message rapsheet.games.duel.v1.DiceRerolled.
 * Use `create(DiceRerolledSchema)` to create a new message.
 */
export const DiceRerolledSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 40);
/**
 * Describes the message rapsheet.games.duel.v1.TilesSwapped.
 * Use `create(TilesSwappedSchema)` to create a new message.
 */
export const TilesSwappedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 41);
/**
 * Describes the message rapsheet.games.duel.v1.TileBanished.
 * Use `create(TileBanishedSchema)` to create a new message.
 */
export const TileBanishedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 42);
/**
 * Describes the message rapsheet.games.duel.v1.TileConjured.
 * Use `create(TileConjuredSchema)` to create a new message.
 */
export const TileConjuredSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 43);
/**
 * Describes the message rapsheet.games.duel.v1.ShadowMoved.
 * Use `create(ShadowMovedSchema)` to create a new message.
 */
export const ShadowMovedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 44);
/**
 * Describes the message rapsheet.games.duel.v1.ShadowActed.
 * Use `create(ShadowActedSchema)` to create a new message.
 */
export const ShadowActedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 45);
/**
 * Describes the message rapsheet.games.duel.v1.PieceChange.
 * Use `create(PieceChangeSchema)` to create a new message.
 */
export const PieceChangeSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 46);
/**
 * Describes the message rapsheet.games.duel.v1.WantedLevelsCompared.
 * Use `create(WantedLevelsComparedSchema)` to create a new message.
 */
export const WantedLevelsComparedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 47);
/**
 * Describes the message rapsheet.games.duel.v1.Reinforced.
 * Use `create(ReinforcedSchema)` to create a new message.
 */
export const ReinforcedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 48);
/**
 * Describes the message rapsheet.games.duel.v1.ReinforcementDeclined.
 * Use `create(ReinforcementDeclinedSchema)` to create a new message.
 */
export const ReinforcementDeclinedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 49);
/**
 * Describes the message rapsheet.games.duel.v1.DistrictTied.
 * Use `create(DistrictTiedSchema)` to create a new message.
 */
export const DistrictTiedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 50);
/**
 * Describes the message rapsheet.games.duel.v1.DistrictSettled.
 * Use `create(DistrictSettledSchema)` to create a new message.
 */
export const DistrictSettledSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 51);
/**
 * Describes the message rapsheet.games.duel.v1.TileTaken.
 * Use `create(TileTakenSchema)` to create a new message.
 */
export const TileTakenSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 52);
/**
 * Describes the message rapsheet.games.duel.v1.TilesDiscarded.
 * Use `create(TilesDiscardedSchema)` to create a new message.
 */
export const TilesDiscardedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 53);
/**
 * Describes the message rapsheet.games.duel.v1.PointsScored.
 * Use `create(PointsScoredSchema)` to create a new message.
 */
export const PointsScoredSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 54);
/**
 * Describes the message rapsheet.games.duel.v1.BusinessScored.
 * Use `create(BusinessScoredSchema)` to create a new message.
 */
export const BusinessScoredSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 55);
/**
 * Describes the message rapsheet.games.duel.v1.ObjectiveJudged.
 * Use `create(ObjectiveJudgedSchema)` to create a new message.
 */
export const ObjectiveJudgedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_duel_v1_duel, 56);
/**
 * Whose a piece is: a player's henchman, or a policeman.
 *
 * @generated from enum rapsheet.games.duel.v1.Party
 */
export var Party;
(function (Party) {
    /**
     * @generated from enum value: PARTY_UNSPECIFIED = 0;
     */
    Party[Party["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * @generated from enum value: PARTY_SEAT_0 = 1;
     */
    Party[Party["SEAT_0"] = 1] = "SEAT_0";
    /**
     * @generated from enum value: PARTY_SEAT_1 = 2;
     */
    Party[Party["SEAT_1"] = 2] = "SEAT_1";
    /**
     * @generated from enum value: PARTY_POLICE = 3;
     */
    Party[Party["POLICE"] = 3] = "POLICE";
})(Party || (Party = {}));
/**
 * Describes the enum rapsheet.games.duel.v1.Party.
 */
export const PartySchema = /*@__PURE__*/ enumDesc(file_rapsheet_games_duel_v1_duel, 0);
/**
 * The first three are the businesses.
 *
 * @generated from enum rapsheet.games.duel.v1.TileKind
 */
export var TileKind;
(function (TileKind) {
    /**
     * @generated from enum value: TILE_KIND_UNSPECIFIED = 0;
     */
    TileKind[TileKind["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * @generated from enum value: TILE_KIND_GAMBLING = 1;
     */
    TileKind[TileKind["GAMBLING"] = 1] = "GAMBLING";
    /**
     * @generated from enum value: TILE_KIND_WEAPONS = 2;
     */
    TileKind[TileKind["WEAPONS"] = 2] = "WEAPONS";
    /**
     * @generated from enum value: TILE_KIND_SMUGGLING = 3;
     */
    TileKind[TileKind["SMUGGLING"] = 3] = "SMUGGLING";
    /**
     * @generated from enum value: TILE_KIND_LOOT = 4;
     */
    TileKind[TileKind["LOOT"] = 4] = "LOOT";
})(TileKind || (TileKind = {}));
/**
 * Describes the enum rapsheet.games.duel.v1.TileKind.
 */
export const TileKindSchema = /*@__PURE__*/ enumDesc(file_rapsheet_games_duel_v1_duel, 1);
/**
 * Numbered as rules S1 to S13. A walking Shadow moves first, and acts on the line where it stops.
 *
 * @generated from enum rapsheet.games.duel.v1.Shadow
 */
export var Shadow;
(function (Shadow) {
    /**
     * @generated from enum value: SHADOW_UNSPECIFIED = 0;
     */
    Shadow[Shadow["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * Adds a policeman to each district of the line.
     *
     * @generated from enum value: SHADOW_INFORMER = 1;
     */
    Shadow[Shadow["INFORMER"] = 1] = "INFORMER";
    /**
     * Removes all police from the near district, and one from each of the other two.
     *
     * @generated from enum value: SHADOW_BRIBER = 2;
     */
    Shadow[Shadow["BRIBER"] = 2] = "BRIBER";
    /**
     * Takes a henchman of each player from each district of the line.
     *
     * @generated from enum value: SHADOW_REAPER = 3;
     */
    Shadow[Shadow["REAPER"] = 3] = "REAPER";
    /**
     * Takes a piece from the sole leader of each district of the line.
     *
     * @generated from enum value: SHADOW_AVENGER = 4;
     */
    Shadow[Shadow["AVENGER"] = 4] = "AVENGER";
    /**
     * Gives a henchman to the player who has fewer, in each district of the line.
     *
     * @generated from enum value: SHADOW_PATRON = 5;
     */
    Shadow[Shadow["PATRON"] = 5] = "PATRON";
    /**
     * Exchanges all pieces between the near and the far district.
     *
     * @generated from enum value: SHADOW_SHIFTER = 6;
     */
    Shadow[Shadow["SHIFTER"] = 6] = "SHIFTER";
    /**
     * Makes the near district rank in reverse this round.
     *
     * @generated from enum value: SHADOW_TRICKSTER = 7;
     */
    Shadow[Shadow["TRICKSTER"] = 7] = "TRICKSTER";
    /**
     * Adds the 13th die to the wanted level of the player with more henchmen in the line.
     *
     * @generated from enum value: SHADOW_SNITCH = 8;
     */
    Shadow[Shadow["SNITCH"] = 8] = "SNITCH";
    /**
     * Strikes the highest action die of whoever outnumbers the other player in the near district.
     *
     * @generated from enum value: SHADOW_FORGER = 9;
     */
    Shadow[Shadow["FORGER"] = 9] = "FORGER";
    /**
     * Adds two police to the near district. A boss who stops on its side rerolls the unpicked dice.
     *
     * @generated from enum value: SHADOW_JINX = 10;
     */
    Shadow[Shadow["JINX"] = 10] = "JINX";
    /**
     * Stays in its lair, and adds as many police there as the 13th die shows.
     *
     * @generated from enum value: SHADOW_COMMISSIONER = 11;
     */
    Shadow[Shadow["COMMISSIONER"] = 11] = "COMMISSIONER";
    /**
     * Stays in its lair, and pays the 13th die to a player who takes first place there.
     *
     * @generated from enum value: SHADOW_FENCE = 12;
     */
    Shadow[Shadow["FENCE"] = 12] = "FENCE";
    /**
     * Stays in its lair, and lowers wanted levels by two a henchman there, up to the 13th die.
     *
     * @generated from enum value: SHADOW_LAWYER = 13;
     */
    Shadow[Shadow["LAWYER"] = 13] = "LAWYER";
})(Shadow || (Shadow = {}));
/**
 * Describes the enum rapsheet.games.duel.v1.Shadow.
 */
export const ShadowSchema = /*@__PURE__*/ enumDesc(file_rapsheet_games_duel_v1_duel, 2);
/**
 * What every potion of one game does. Numbered as rules P1 to P9.
 *
 * @generated from enum rapsheet.games.duel.v1.Recipe
 */
export var Recipe;
(function (Recipe) {
    /**
     * @generated from enum value: RECIPE_UNSPECIFIED = 0;
     */
    Recipe[Recipe["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * Place 1, 2, 3 this turn.
     *
     * @generated from enum value: RECIPE_REVERSAL = 1;
     */
    Recipe[Recipe["REVERSAL"] = 1] = "REVERSAL";
    /**
     * Place 1, 4, 1 this turn.
     *
     * @generated from enum value: RECIPE_AMBUSH = 2;
     */
    Recipe[Recipe["AMBUSH"] = 2] = "AMBUSH";
    /**
     * Place 3, 3, 2 this turn.
     *
     * @generated from enum value: RECIPE_SWARM = 3;
     */
    Recipe[Recipe["SWARM"] = 3] = "SWARM";
    /**
     * Turn a die over: AlterDie.
     *
     * @generated from enum value: RECIPE_MIRROR = 4;
     */
    Recipe[Recipe["MIRROR"] = 4] = "MIRROR";
    /**
     * Raise or lower a die by 1: AlterDie.
     *
     * @generated from enum value: RECIPE_NUDGE = 5;
     */
    Recipe[Recipe["NUDGE"] = 5] = "NUDGE";
    /**
     * Roll all dice of one value again: RerollDice.
     *
     * @generated from enum value: RECIPE_CHAOS = 6;
     */
    Recipe[Recipe["CHAOS"] = 6] = "CHAOS";
    /**
     * Swap two tiles: SwapTiles.
     *
     * @generated from enum value: RECIPE_SWITCH = 7;
     */
    Recipe[Recipe["SWITCH"] = 7] = "SWITCH";
    /**
     * Replace a tile with one from the bag: ReplaceTile.
     *
     * @generated from enum value: RECIPE_CONJURE = 8;
     */
    Recipe[Recipe["CONJURE"] = 8] = "CONJURE";
    /**
     * Score 1 point for each district that you alone lead, at most 3.
     *
     * @generated from enum value: RECIPE_TRIBUTE = 9;
     */
    Recipe[Recipe["TRIBUTE"] = 9] = "TRIBUTE";
})(Recipe || (Recipe = {}));
/**
 * Describes the enum rapsheet.games.duel.v1.Recipe.
 */
export const RecipeSchema = /*@__PURE__*/ enumDesc(file_rapsheet_games_duel_v1_duel, 3);
/**
 * What happens next. Where moves are named, the view's `seat` decides. The other phases pass by
 * themselves, so they show only in a view from the middle of a command.
 *
 * @generated from enum rapsheet.games.duel.v1.Phase
 */
export var Phase;
(function (Phase) {
    /**
     * @generated from enum value: PHASE_UNSPECIFIED = 0;
     */
    Phase[Phase["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * @generated from enum value: PHASE_PREPARING = 1;
     */
    Phase[Phase["PREPARING"] = 1] = "PREPARING";
    /**
     * @generated from enum value: PHASE_NEW_ROUND = 2;
     */
    Phase[Phase["NEW_ROUND"] = 2] = "NEW_ROUND";
    /**
     * @generated from enum value: PHASE_DEALING = 3;
     */
    Phase[Phase["DEALING"] = 3] = "DEALING";
    /**
     * PickDie or DrinkPotion.
     *
     * @generated from enum value: PHASE_MOVEMENT_DIE = 4;
     */
    Phase[Phase["MOVEMENT_DIE"] = 4] = "MOVEMENT_DIE";
    /**
     * @generated from enum value: PHASE_PLACING = 5;
     */
    Phase[Phase["PLACING"] = 5] = "PLACING";
    /**
     * @generated from enum value: PHASE_JINXED = 6;
     */
    Phase[Phase["JINXED"] = 6] = "JINXED";
    /**
     * PickDie or DrinkPotion.
     *
     * @generated from enum value: PHASE_ACTION_DIE = 7;
     */
    Phase[Phase["ACTION_DIE"] = 7] = "ACTION_DIE";
    /**
     * By the seat's last action die: AddPoliceman, MoveHenchman, RemovePiece or AddHenchmen.
     *
     * @generated from enum value: PHASE_ACTION = 8;
     */
    Phase[Phase["ACTION"] = 8] = "ACTION";
    /**
     * By the recipe: AlterDie, RerollDice, SwapTiles or ReplaceTile.
     *
     * @generated from enum value: PHASE_POTION = 9;
     */
    Phase[Phase["POTION"] = 9] = "POTION";
    /**
     * @generated from enum value: PHASE_CONJURING = 10;
     */
    Phase[Phase["CONJURING"] = 10] = "CONJURING";
    /**
     * @generated from enum value: PHASE_SHADOW_MOVE = 11;
     */
    Phase[Phase["SHADOW_MOVE"] = 11] = "SHADOW_MOVE";
    /**
     * @generated from enum value: PHASE_SHADOW_ACTION = 12;
     */
    Phase[Phase["SHADOW_ACTION"] = 12] = "SHADOW_ACTION";
    /**
     * @generated from enum value: PHASE_WANTED_LEVELS = 13;
     */
    Phase[Phase["WANTED_LEVELS"] = 13] = "WANTED_LEVELS";
    /**
     * Reinforce or DeclineReinforcement.
     *
     * @generated from enum value: PHASE_REINFORCEMENT = 14;
     */
    Phase[Phase["REINFORCEMENT"] = 14] = "REINFORCEMENT";
    /**
     * @generated from enum value: PHASE_RANKING = 15;
     */
    Phase[Phase["RANKING"] = 15] = "RANKING";
    /**
     * TakeTile, from the view's `district`.
     *
     * @generated from enum value: PHASE_TILES = 16;
     */
    Phase[Phase["TILES"] = 16] = "TILES";
    /**
     * @generated from enum value: PHASE_BONUSES = 17;
     */
    Phase[Phase["BONUSES"] = 17] = "BONUSES";
    /**
     * Played to the end. A game that ends early, as by resignation, keeps the phase that it had.
     *
     * @generated from enum value: PHASE_OVER = 18;
     */
    Phase[Phase["OVER"] = 18] = "OVER";
})(Phase || (Phase = {}));
/**
 * Describes the enum rapsheet.games.duel.v1.Phase.
 */
export const PhaseSchema = /*@__PURE__*/ enumDesc(file_rapsheet_games_duel_v1_duel, 4);
/**
 * @generated from enum rapsheet.games.duel.v1.Source
 */
export var Source;
(function (Source) {
    /**
     * @generated from enum value: SOURCE_UNSPECIFIED = 0;
     */
    Source[Source["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * @generated from enum value: SOURCE_LOOT = 1;
     */
    Source[Source["LOOT"] = 1] = "LOOT";
    /**
     * @generated from enum value: SOURCE_CASHED_TILE = 2;
     */
    Source[Source["CASHED_TILE"] = 2] = "CASHED_TILE";
    /**
     * @generated from enum value: SOURCE_TRIBUTE = 3;
     */
    Source[Source["TRIBUTE"] = 3] = "TRIBUTE";
    /**
     * @generated from enum value: SOURCE_FENCE = 4;
     */
    Source[Source["FENCE"] = 4] = "FENCE";
})(Source || (Source = {}));
/**
 * Describes the enum rapsheet.games.duel.v1.Source.
 */
export const SourceSchema = /*@__PURE__*/ enumDesc(file_rapsheet_games_duel_v1_duel, 5);
