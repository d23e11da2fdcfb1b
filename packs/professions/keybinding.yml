category: 职业技能
keys:
  技能一: R
  技能二: G
# These keys cast the profession's skills, and a combo cannot use them.
skill_slots: [技能一, 技能二]
