"""What each notebook's prose claims about its results.

Each entry pairs words from the prose with an expression that must be true once the notebook has run.
nbval checks the printed numbers; these check the sentences about them, and about the pictures.
"""

CLAIMS = {
    "01_colour_map": {
        "it sorted itself": "som.topographic_error(colors) < 0.05",
        "At first every unit learns": "run[0].influence.min() > 0.05",
        "The specks rush together": "run[30].after.std(0).max() < run[0].before.std(0).min() / 1.5",
        "no unit hears": "alone.topographic_error(colors) > 0.9",
        "all stay near grey": "abs(fit(som, colors, 3000, radius=15).weights - 0.5).mean() < 0.08",
        "the map is blotchy": "fit(som, colors, 3000, rate=1).u_matrix().mean()"
        " > 1.5 * som.u_matrix().mean()",
        "Here is our first map again": "(judges.color_map().weights == som.weights).all()",
    },
    "02_one_step_by_hand": {
        "Unit 2 wins": "np.allclose(run[0].distances, [0.52, 0.34, 0.1]) and run[0].winner == 2",
        "(0.45, 0.85)": "np.allclose(run[0].after, [[0.2, 0.2], [0.75, 0.55], [0.45, 0.85]])",
        "= 0.61": "round(h[c + 1], 2) == 0.61",
        "fill in the table": "[len(step['distances']) for step in problem.answers] == [6, 6]",
        "all become the same colour": "all_alike.weights.std(0).max() < 1e-9",
    },
    "03_kohonen_xyz": {
        "The answer is **{x, y} and {z}**": "groups(pair, vectors) == 'xy | z'",
        "the gap can only shrink": "(np.diff(gaps[:16]) < 0).all() and gaps[18] > gaps[15]",
        "the units nearly merge": "gaps[-1] < x_to_z / 20",
        "with 100% of the seeds": "outcomes['as set']['xy | z'] == 100",
        "It ought to join z": "groups(pair.with_settings(), four) == 'xy | zv'",
        "Most changes make no difference": "(outcomes.loc['xy | z'] >= 95).sum() == 6",
        "about half the time": "40 < outcomes['α halves each step']['xy | z'] < 60",
        "sometimes leaves all three": "3 < outcomes['radius 0 throughout']['xyz'] < 25",
        "ten times as long": "len(run_3d) == 10 * len(run)",
        "split 14 and 16": "sorted(unit.value_counts()) == [14, 16]",
        "low z and high y": "points.groupby(unit).mean().diff().iloc[1][['y', 'z']].prod() < -0.1",
    },
    "04_unfolding": {
        "its QE is good and its TE is": "(m := st.SOM(som.grid, init=run[0].before))"
        ".quantization_error(square) < 0.06 and m.topographic_error(square) > 0.8",
        "TE falls almost at once, while QE first *rises*": "(k := st.curves(run).iloc[1]).TE < 0.1"
        " and k.QE > 0.1",
        "Our radius fell from 5 to 0.5": "run.radii[[0, -1]].tolist() == [5, 0.5]",
        "opposite ways up": "0.3 < judges.share_face_up(narrow) < 0.7",
        "Its QE is no worse": "narrow.quantization_error(square) <= som.quantization_error(square)",
        "TE does notice": "0.1 > narrow.topographic_error(square) > som.topographic_error(square)",
        "a far higher QE": "st.SOM(som.grid, init=run[999].after).quantization_error(square)"
        " > 1.5 * st.curves(short_run).QE.iloc[-1]",
        "pull each other away from the centres": "stiff.errors(centres).min() > 0.8",
        "much the same map": "abs(st.curves(batch_run) - st.curves(run).to_numpy()[-1])"
        ".iloc[-1][['QE', 'TE']].max() < 0.01",
    },
    "05_wine": {
        "99.8% of the variance": "round(spread.iloc[-1, -1], 1) == 99.8",
        "the map itself is well ordered": "classic.topographic_error(X) < 0.06",
        "they fit more closely": "som.quantization_error(X) < classic.quantization_error(X)",
        "A ridge runs down from the top": "set(som.u_matrix().reshape(10, 10)[:4].argmax(1)) <= {3, 4}",
        "Several units along it win no wine": "(som.hits(X).reshape(10, 10)[:6, 3:5] == 0).sum() >= 3",
        "very bright unit on the right": "som.u_matrix().argmax() % 10 == 9",
        "Three scores best, though only just": "(s := som.cluster_scores(X).silhouette).idxmax() == 3"
        " and s[3] < min(0.3, s[2] + 0.03)",
        "make a small island": "som.unit_clusters(X, 3)[[2, 4, 13, 33]].tolist() == [0, 1, 2, 0]",
        "cultivars 1 and 3 stay together": "found.groupby(wine.cultivar).nunique().tolist() == [1, 3, 1]",
        "171 of the 178": "pd.crosstab(wine.cultivar, found).max(axis=1).sum() == 171",
        "score 0.90, and the typical map a little less": "0.85 < np.median(scores) < 0.895"
        " and {round(ari(wine.cultivar, kmeans.fit_predict(t)), 2) for t in (scaled, flat)} == {0.9}",
    },
    "06_misreading_a_map": {
        "three regions of a fair size": "min(np.bincount(maps['A'].clusters(tables['A'], 3))) > 40",
        "hills out of ripples": "maps['A'].u_matrix().std() < maps['B'].u_matrix().std() / 2",
        "The right-hand map has the best QE": "held.quantization_error(X) < som.quantization_error(X)"
        " and held.topographic_error(X) > 0.7",
        "cuts each real group into many small pieces": "ari(cultivar, som.winners(X)) < 0.15",
        "never met the third": "3 not in seen.to_numpy()",
        "Hardly a wine keeps its unit": "(first == second).mean() < 0.05 and agreement > 0.55",
        "The further right a wine lies": "{np.sign(np.corrcoef(m.winners(X) % 8, X.alcohol)[0, 1])"
        " for m in reruns} == {-1, 1}",
        "the ARI is as good as ours": "ari(cultivar, suspect.clusters(scaled, 3))"
        " >= ari(cultivar, som.clusters(X, 3))",
        "more than half of the rows": "suspect.topographic_error(scaled) > 0.5",
        "two opposite corners": "suspect.unit_labels(scaled, cultivar)[[7, 56]].tolist() == [2, 2]",
    },
    "07_your_own_data": {
        "the diagnosis chose two clusters": "som.cluster_scores(X).silhouette.idxmax() == 2",
        "a real gap separates them": "st.check_structure(som, X, 2).clustered"
        " and report.groupby('species').cluster.nunique().max() == 1",
        "shade into each other": "st.check_structure(som, X, 3).crowding > 1",
        "can be told apart": "right / len(hidden) > 0.95",
        "birds on one side and mammals on the other": "pd.crosstab(my_som.clusters(mine.features, 2),"
        " mine.features.feathers).max(axis=1).sum() == 16",
        "the verdict is cautious": "'No clear' in st.check_structure(my_som, mine.features, 2).verdict",
    },
    "08_maps_at_work": {
        "k-means fits slightly better": "1 < palette.quantization_error(pixels)"
        " / rival.quantization_error(pixels) < 1.15",
        "the low TE": "palette.topographic_error(pixels) < 0.1 < rival.topographic_error(pixels)",
        "Both do badly by the reds": "all(m.quantization_error(red) > 2 * m.quantization_error(pixels)"
        " for m in (palette, rival))",
        "the error jumps": "abs(shapes.errors(windows).argmax() + 8 - trace.argmax()) < 16",
        "dark at the lower left": "(market.weights[30] < -0.5).all() and (market.weights[5] > 0.5).all()",
        "one cloud, with no gap": "st.check_structure(market, returns, 2).crowding > 1",
        "about as far as a shuffled one": "min(by_chance) < mean_jump(places) < max(by_chance)",
        "far shorter in order": "mean_jump(eeg_places) < mean_jump(random.permutation(eeg_places)) / 3",
    },
}
