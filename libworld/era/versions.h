// DataVersions at which the game changed what it stores. Snapshots count as the release before them.
#pragma once

namespace seam {
/// Chunks state no version before 1.9. These three stand for what their tags and blocks give away.
inline constexpr int kRelease1_2 = 0;
inline constexpr int kRelease1_7 = 70;
inline constexpr int kRelease1_8 = 80;

inline constexpr int kRelease1_9 = 169;
inline constexpr int kRelease1_10 = 510;
inline constexpr int kRelease1_11 = 819;
inline constexpr int kRelease1_12 = 1139;
inline constexpr int kRelease1_13 = 1519;
inline constexpr int kRelease1_13_1 = 1628;
inline constexpr int kRelease1_14 = 1952;
inline constexpr int kRelease1_15 = 2225;
inline constexpr int kRelease1_16 = 2566;
inline constexpr int kRelease1_16_2 = 2578;
inline constexpr int kRelease1_17 = 2724;
inline constexpr int kRelease1_18 = 2860;
inline constexpr int kRelease1_18_2 = 2975;
inline constexpr int kRelease1_19 = 3105;
inline constexpr int kRelease1_19_3 = 3218;
inline constexpr int kRelease1_19_4 = 3337;
inline constexpr int kRelease1_20 = 3463;
inline constexpr int kRelease1_20_2 = 3578;
inline constexpr int kRelease1_20_3 = 3698;
inline constexpr int kRelease1_20_5 = 3837;
inline constexpr int kRelease1_21 = 3953;
inline constexpr int kRelease1_21_2 = 4080;
inline constexpr int kRelease1_21_4 = 4189;
inline constexpr int kRelease1_21_5 = 4325;
inline constexpr int kRelease1_21_6 = 4435;
inline constexpr int kRelease1_21_7 = 4438;
inline constexpr int kRelease1_21_9 = 4554;
inline constexpr int kRelease1_21_11 = 4671;
inline constexpr int kRelease26_1 = 4786;
inline constexpr int kRelease26_2 = 4903;
inline constexpr int kRelease26_3 = 5023;

/// The newest DataVersion whose layout is known for certain.
inline constexpr int kNewestKnownVersion = kRelease26_3;

inline constexpr int kFirstWithNamespacedIds = 704;  // of block entities and entities
inline constexpr int kFirstWithPalettes = 1451;
inline constexpr int kFirstWithStatus = 1466;
inline constexpr int kFirstWithLeafDistance = 1496;
inline constexpr int kFirstWithLightFlag = 1901;
inline constexpr int kFirstWithBiomeCells = 2202;
inline constexpr int kFirstWithExternalChunks = 2203;
inline constexpr int kFirstWithTallWalls = 2503;
inline constexpr int kFirstWithUuidArrays = 2514;
inline constexpr int kFirstPadded = 2527;
inline constexpr int kFirstWithEntityFiles = 2681;
inline constexpr int kFirstWithNamedBiomes = 2832;
inline constexpr int kFirstWithSignBacks = 3439;
inline constexpr int kFirstWithItemComponents = 3818;
inline constexpr int kFirstWithNbtText = 4290;
inline constexpr int kFirstWithoutBedEntities = 4885;
inline constexpr int kFirstWithShortPalettes = 5006;
}  // namespace seam
